// The score: what it is the sum of, and where it stands on this game's scale.
import type { Addend, Board } from "../../generated/gibberers";
import { t } from "../../lines";
import { Picture } from "../../parts/Picture";
import { Hear } from "../../parts/Words";
import { type Beat, useBeats } from "../../staging/beats";
import { termOf } from "./glossary";
import { Badges, sorted, unflipped } from "./pieces";
import { type OnBoard, roundsOf } from "./props";
import * as css from "./Tally.module.css";

export const LEVEL_PICTURES = ["🏙️", "🌍", "☀️", "🌌"];
const LINE_MS = 1100;
// How much of the scale lies below its top level.
const TOP_LEVEL_AT = 0.88;

function badgesOf({ development }: Board, what: Addend["what"]) {
  if (what === "sets") return unflipped(["daily", "concept", "military", "science"]);
  return sorted(development).filter(({ icon }) => (icon === "wonder") === (what === "wonders"));
}

export function Tally({ board }: OnBoard) {
  const { addends } = board;
  const passed = useBeats([...addends.map((): Beat => [LINE_MS, "gain"]), [LINE_MS, "reveal"]]);
  const score = addends.slice(0, passed).reduce((sum, { count, each }) => sum + count * each, 0);
  return (
    <div class={`${css.tally} paper`}>
      <ol class={css.sum}>
        {addends.map(({ what, count, each }, place) => (
          <li key={what} class={`${place < passed ? "enter-drop" : "uncued"} ${count ? "" : css.unearned}`}>
            <strong>{t(`sum_${what}`)}</strong> <Badges badges={badgesOf(board, what)} />{" "}
            <span class={css.working}>
              {count} × {each} = <strong>{count * each}</strong>
            </span>
          </li>
        ))}
      </ol>
      <div class={passed > addends.length ? "enter-stamp" : "uncued"}>
        <Level board={board} />
      </div>
      <Scale board={board} score={score} />
    </div>
  );
}

export function Level({ board: { level, score, head_start } }: OnBoard) {
  return (
    <div class={css.level}>
      <Picture of={LEVEL_PICTURES[level] ?? ""} />
      <div>
        <p class="headline">{t("level", { level, score })}</p>
        <p>{t(`level_${level}`)}</p>
        {head_start > 0 && <p class="note">{t("head_start", { count: head_start })}</p>}
      </div>
    </div>
  );
}

/** The levels stand evenly apart, so that their labels never meet. */
function along(levels: number[], score: number): number {
  const marks = [0, ...levels, 1.2 * Math.max(...levels)];
  const steps = marks.slice(1).map((to, place) => {
    const from = marks[place] ?? 0;
    return Math.min(1, Math.max(0, (score - from) / (to - from)));
  });
  return Math.min(1, (steps.reduce((sum, step) => sum + step) / levels.length) * TOP_LEVEL_AT);
}

function Scale({ board, score }: OnBoard & { score: number }) {
  const { levels } = board;
  return (
    <div class={css.scale}>
      <p>{t("scale", { rounds: roundsOf(board) })}</p>
      <div class={css.track}>
        <span style={{ width: `${100 * along(levels, score)}%` }} />
      </div>
      <ol>
        {levels.map((needed, place) => (
          <li
            key={needed}
            class={score >= needed ? "reached" : ""}
            style={{ left: `${100 * along(levels, needed)}%` }}
          >
            <Picture of={LEVEL_PICTURES[place + 1] ?? ""} />
            <span class="unseen">{t("level_needs", { level: place + 1 })} </span>
            <strong>{needed}</strong>
          </li>
        ))}
      </ol>
    </div>
  );
}

export function GreatWords({ board }: OnBoard) {
  if (!board.great_words.length) return null;
  return (
    <ul class={css.greatWords} aria-label={t("great_words")}>
      {board.great_words.map(({ word, meaning, taught, note }, place) => (
        <li key={word.spelling} class="paper" data-worth={place}>
          <Picture of={termOf(board, word.spelling)?.picture || "🏅"} /> <Hear word={word} />{" "}
          <strong>{meaning}</strong>
          {taught.length > 0 && <p class="note">{t("taught", { ideas: taught.join(", ") })}</p>}
          {note && <q>{note}</q>}
        </li>
      ))}
    </ul>
  );
}
