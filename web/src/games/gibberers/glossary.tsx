import type { Gloss } from "../../contract/shapes";
import type { Board, Term } from "../../generated/gibberers";
import { t } from "../../lines";
import { Sentence as GlossedSentence } from "../../parts/Glossary";

const FIRST_MEANINGS = ["yes", "no", "I", "know"];

export function meaningOf(term: Term): string {
  return term.meanings[0] ?? t(term.origin === "support" ? "support_word" : "new_word");
}

export function glossOf(term: Term): Gloss {
  const { word, meanings, origin, picture } = term;
  if (meanings.length) return { word, meanings, picture: picture || "💬" };
  const hidden = origin === "support" ? "🧩" : "❓";
  return { word, meanings: [meaningOf(term)], picture: hidden, mark: `secret-${origin}` };
}

/** By meaning, which is what a speaker knows and looks up. The words of every exchange come first, and untaught ones last. */
export function inOrder(board: Board): Term[] {
  const rank = ({ meanings: [meaning] }: Term) =>
    meaning ? FIRST_MEANINGS.indexOf(meaning) + 1 || FIRST_MEANINGS.length + 1 : FIRST_MEANINGS.length + 2;
  const unmet = ({ word }: Term) => Number(board.unmet.includes(word.spelling));
  return [...board.dictionary].sort(
    (one, other) =>
      unmet(one) - unmet(other) || rank(one) - rank(other) || meaningOf(one).localeCompare(meaningOf(other)),
  );
}

export function glossary(board: Board): Gloss[] {
  return inOrder(board).map(glossOf);
}

export function termOf(board: Board, spelling: string): Term | undefined {
  return board.dictionary.find(({ word }) => word.spelling === spelling);
}

/** A name stands for itself. */
export function translated(board: Board, spelling: string): string {
  const term = termOf(board, spelling);
  return term ? meaningOf(term) : spelling;
}

export function spellingsFor(board: Board, ...wanted: string[]): string[] {
  return wanted.map(
    (meaning) => board.dictionary.find(({ meanings }) => meanings[0] === meaning)?.word.spelling ?? "",
  );
}

export function Sentence({ board, spellings }: { board: Board; spellings: string[] }) {
  return <GlossedSentence glossary={board.dictionary.map(glossOf)} spellings={spellings} />;
}
