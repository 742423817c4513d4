// Practice: the word of the moment, the few that it is practised with, and how everyone did.
import { useState } from "preact/hooks";
import type { Call, Practice } from "../../generated/gibberers";
import { t } from "../../lines";
import { Button } from "../../parts/Button";
import { Picture } from "../../parts/Picture";
import { Hear } from "../../parts/Words";
import { Crowd, doneOrAwaited, type Marked } from "./Crowd";
import { glossOf, inOrder, meaningOf } from "./glossary";
import { Tablet } from "./pieces";
import type { OnBoard } from "./props";
import * as css from "./Practice.module.css";
import * as piecesCss from "./pieces.module.css";

const WORDS_A_WAIT = 4;

/** Once the call is marked, it tells the answer. */
export function Flashcard({ call: { kind, term, claim }, marked }: { call: Call; marked: boolean }) {
  const shown = (!marked && claim) || term;
  return (
    <Tablet picture={glossOf(shown).picture}>
      {kind === "recall" && !marked ? <span class={piecesCss.blank} /> : <Hear word={term.word} />}
      <p class={piecesCss.sense}>
        {meaningOf(shown)}
        {kind !== "echo" && !marked && "?"}
      </p>
    </Tablet>
  );
}

export function Replies({ practice, waiting }: { practice: Practice; waiting: number[] }) {
  const results = practice.replies.map(({ seat, right }): Marked => [seat, right ? "right" : "wrong"]);
  return <Crowd marked={practice.marked ? results : doneOrAwaited(practice.replied, waiting)} />;
}

/** For whoever waits for the Mentor: the words, one at a time, each hidden until it is asked for. */
export function SelfTest({ board }: OnBoard) {
  const [taps, setTaps] = useState(0);
  const terms = inOrder(board).filter(({ meanings }) => meanings.length);
  // Each round begins at another word.
  const term = terms[(board.round * WORDS_A_WAIT + Math.floor(taps / 2)) % terms.length];
  const shown = taps % 2 === 1;
  if (!term) return null;
  return (
    <>
      <div role="status">
        <Flashcard call={{ kind: "recall", term, claim: null }} marked={shown} />
      </div>
      <Button look="quiet" picture={shown ? "➡️" : "👀"} onClick={() => setTaps(taps + 1)}>
        {t(shown ? "another_word" : "show_the_word")}
      </Button>
    </>
  );
}

/** Pictures alone, since their words are what is asked for. */
export function Batch({ practice: { terms, call, number, count } }: { practice: Practice }) {
  const current = (call.claim ?? call.term).word.spelling;
  return (
    <div class={`${css.batch} ${piecesCss.plate}`} role="img" aria-label={t("practised", { number, count })}>
      {terms.map((term) => (
        <span key={term.word.spelling} class={term.word.spelling === current ? css.current : ""}>
          <Picture of={glossOf(term).picture} />
        </span>
      ))}
      {Array.from({ length: count }, (_, place) => (
        <i key={place} class={place < number ? css.done : ""} />
      ))}
    </div>
  );
}
