// What the rest of the evening adds to a game's picture.
import type { Highlight, Played } from "../generated/messages";
import { t } from "../lines";
import type { Part } from "./keepsake";

function entryOf({ kind, word, meaning, by, stand_in, taken_for }: Highlight) {
  const name = stand_in ? t("stand_in", { name: by }) : by;
  const note =
    kind === "word" ? name && `— ${name}` : t("mistook", { name: name || t("the_table"), taken_for });
  return { word: word.spelling, meaning, note };
}

/** The game that has just ended is the last, and its words are in the picture already. */
export function partsOfEvening(evening: Played[]): Part[] {
  const entries = (games: Played[], wanted: Highlight["kind"]) =>
    ([] as Highlight[])
      .concat(...games.map(({ highlights }) => highlights))
      .filter(({ kind }) => kind === wanted)
      .map(entryOf);
  return [
    { heading: t("earlier_words"), entries: entries(evening.slice(0, -1), "word") },
    { heading: t("misunderstandings"), entries: entries(evening, "misunderstanding") },
  ].filter((part) => part.entries.length);
}
