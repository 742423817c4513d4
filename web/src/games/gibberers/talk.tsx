// What is said in the new language, as speech bubbles.
import type { Board, Talk } from "../../generated/gibberers";
import { t } from "../../lines";
import { Picture } from "../../parts/Picture";
import { Avatar, nameOf } from "../../parts/Player";
import { type Speech, speeches } from "../../state/speech";
import { TABLE } from "../../view";
import { Sentence, translated } from "./glossary";
import { MendButton } from "./Mending";
import type { OnBoard } from "./props";
import * as css from "./talk.module.css";

// A clue outlasts this many later turns of the Students.
const CLUE_WORTH = 100;

/** Without nudges, and with a sentence that was repeated only where it was last said. */
export function turnsOf({ talk }: Board): Talk[] {
  const said = talk.map(
    ({ kind, seat, words, answer, doubt }) => `${kind} ${seat} ${words} ${answer} ${doubt}`,
  );
  return talk.filter(({ kind }, place) => kind !== "nudge" && said.lastIndexOf(said[place] ?? "") === place);
}

/** A shared microphone cannot tell who spoke, and it is mostly the Mentor. */
export function isClue(board: Board, { kind, seat, doubt }: Talk): boolean {
  return kind === "sentence" && !doubt && (seat === board.mentor || seat === TABLE);
}

export function Speaker({ seat }: { seat: number }) {
  return (
    <span class={css.speaker} title={nameOf(seat)}>
      <Avatar seat={seat} />
      <span class="unseen">{nameOf(seat)}: </span>
    </span>
  );
}

export function Verdict({ talk }: { talk: Talk }) {
  return (
    <span class={`judged ${talk.kind}`}>
      <Picture of={talk.kind === "right" ? "✔️" : "❌"} /> {t(`talk_${talk.kind}`, { answer: talk.answer })}
    </span>
  );
}

export function Conversation({ board, turns = turnsOf(board) }: OnBoard & { turns?: Talk[] }) {
  if (!turns.length) return null;
  return (
    <ol class="talk row wrapping" aria-label={t("talk")}>
      {turns.map((talk, place) => (
        <li
          key={`${talk.seat} ${talk.words} ${talk.answer} ${talk.doubt}`}
          class={`utterance ${isClue(board, talk) ? css.clue : ""} ${talk.doubt ? css.doubtful : ""}`}
          data-worth={place < turns.length - 1 ? place + (isClue(board, talk) ? CLUE_WORTH : 0) : undefined}
        >
          <Speaker seat={talk.seat} />
          {talk.doubt > 0 && <span class={css.doubt}>{t("doubtful")}</span>}
          {talk.kind === "sentence" ? (
            <Sentence board={board} spellings={talk.words} />
          ) : (
            <Verdict talk={talk} />
          )}
          <MendButton talk={talk} />
        </li>
      ))}
    </ol>
  );
}

/** A screen reader waits for the finished sentence. */
export function Speaking({ board, lines = speeches.value }: OnBoard & { lines?: Speech[] }) {
  if (!lines.length) return null;
  return (
    <ol class={`talk row wrapping ${css.speaking}`} aria-hidden="true">
      {lines.map(({ seat, words }) => (
        <li key={seat} class="utterance">
          <Speaker seat={seat} />
          <Sentence board={board} spellings={words} />
          <span class={css.more}>…</span>
        </li>
      ))}
    </ol>
  );
}

/** A turn of talk by its meanings, for a screen reader. */
export function toldTurn(board: Board, talk: Talk): string {
  const meanings = talk.words.map((spelling) => translated(board, spelling));
  const words =
    talk.kind === "sentence" ? meanings.join(", ") : t(`talk_${talk.kind}`, { answer: talk.answer });
  return `${nameOf(talk.seat)}: ${talk.doubt ? `${t("doubtful")} ` : ""}${words}`;
}
