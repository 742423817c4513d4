// Teach us: the word of the moment, and the few that it is practised with.
import type { Call, Practice } from "../../generated/gibberers";
import { t } from "../../lines";
import { Picture } from "../../parts/Picture";
import { Hear } from "../../parts/Words";
import { glossOf, meaningOf } from "./glossary";
import { Tablet } from "./pieces";
import * as css from "./Practice.module.css";
import * as piecesCss from "./pieces.module.css";

export function Flashcard({ call: { kind, term, claim } }: { call: Call }) {
  const shown = claim ?? term;
  return (
    <Tablet picture={glossOf(shown).picture}>
      {kind === "recall" ? <span class={piecesCss.blank} /> : <Hear word={term.word} />}
      <p class={piecesCss.sense}>
        {meaningOf(shown)}
        {kind !== "echo" && "?"}
      </p>
    </Tablet>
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
