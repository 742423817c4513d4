import type { Award } from "../../contract/shapes";
import type { Board, Lesson } from "../../generated/gibberers";
import { t } from "../../lines";
import { Spelt } from "../../parts/Words";
import type { View } from "../../view";
import { termOf, translated } from "./glossary";

// Any more, and the award singles nobody out.
const MOST_SHARING = 2;

/** Those that come most often, and how often. */
function commonest(items: string[]): [string[], number] {
  const counts = new Map<string, number>();
  for (const item of items.filter(Boolean)) counts.set(item, (counts.get(item) ?? 0) + 1);
  const most = Math.max(0, ...counts.values());
  return [[...counts.keys()].filter((item) => counts.get(item) === most), most];
}

function toPlayers(name: string, picture: string, credited: string[]): Award[] {
  const [names, count] = commonest(credited);
  if (!count || names.length > MOST_SHARING) return [];
  return [
    { picture, title: t(`award_${name}`), to: names.join(" & "), why: t(`award_${name}_why`, { count }) },
  ];
}

function wordsOf({ sentences }: Lesson): string[] {
  return ([] as string[]).concat(...sentences);
}

function workhorse(board: Board): Award[] {
  const said = ([] as string[]).concat(...board.lessons.map(wordsOf));
  // Yes and no would win every game.
  const telling = said.filter(
    (word) => termOf(board, word) && !["yes", "no"].includes(translated(board, word)),
  );
  const [[spelling = ""], count] = commonest(telling);
  const term = termOf(board, spelling);
  if (!term) return [];
  const why = t("award_word_why", { meaning: translated(board, spelling), count });
  return [{ picture: term.picture || "💬", title: t("award_word"), to: <Spelt word={term.word} />, why }];
}

/** The first guess of the round with the most wrong ones, which is when the table was most at sea. */
function blunder({ lessons }: Board): Award[] {
  const [worst] = [...lessons].sort((one, other) => other.wrong.length - one.wrong.length);
  if (!worst?.wrong.length) return [];
  const why = t("award_blunder_why", { idea: worst.entry.meanings[0] ?? "" });
  return [{ picture: "🙈", title: t("award_blunder"), to: <q>{worst.wrong[0]}</q>, why }];
}

function briefest(won: Lesson[]): Award[] {
  const [best] = won
    .filter((lesson) => wordsOf(lesson).length)
    .sort((one, other) => wordsOf(one).length - wordsOf(other).length);
  if (!best) return [];
  const why = t("award_brief_why", { idea: best.entry.meanings[0] ?? "", count: wordsOf(best).length });
  return [{ picture: "⚡", title: t("award_brief"), to: best.mentor, why }];
}

export function awards({ board, seats }: View<Board>): Award[] {
  const won = board.lessons.filter(({ success }) => success);
  const isPerson = (name: string) => !seats.some((seat) => seat.bot && seat.name === name);
  return [
    ...toPlayers("mentor", "🎓", won.map(({ mentor }) => mentor).filter(isPerson)),
    ...toPlayers("student", "🧠", won.map(({ solver }) => solver).filter(isPerson)),
    ...workhorse(board),
    ...blunder(board),
    ...briefest(won.filter(({ mentor }) => isPerson(mentor))),
  ];
}
