// The round being taught, on the TV: its word, what is left to spend, and all the talk that fits.
import { t } from "../../lines";
import { Clock } from "../../parts/Clock";
import { Picture } from "../../parts/Picture";
import { Avatar, Player } from "../../parts/Player";
import { Hear, Said } from "../../parts/Words";
import { speeches } from "../../state/speech";
import { Sentence, spellingsFor, termOf } from "./glossary";
import { Hunched } from "./Hunches";
import { HintButton, Proposed } from "./hints";
import { MendSheet } from "./Mending";
import { Packed } from "./Packed";
import { Chances, OpenCard } from "./pieces";
import { type InView, isTalking, type OnBoard } from "./props";
import { Conversation, Speaking, turnsOf } from "./talk";
import * as css from "./Enlighten.module.css";
import * as piecesCss from "./pieces.module.css";

export function Enlighten({ view }: InView) {
  const { board } = view;
  const talking = isTalking(view);
  const opening = talking && !turnsOf(board).length && !speeches.value.length;
  return (
    <>
      <div class="lesson row wrapping">
        <p class={`${piecesCss.plate} ${css.teacher}`}>
          <Picture of="🎓" /> <span class="unseen">{t("mentor")}</span> <Player seat={board.mentor} />
        </p>
        <Riddle board={board} />
        <div class={css.purse}>
          <Countdown view={view} />
          <Chances board={board} />
          <HintButton view={view} />
        </div>
      </div>
      {board.open_card && <OpenCard board={board} />}
      <Facts view={view} briefly={!opening} />
      {/* Here, so that the word and the tokens stay put as questions come and go. */}
      {!talking && !view.paused && (
        <p class={`${piecesCss.plate} ${css.matter}`} aria-hidden="true">
          <Said text={view.prompt} />
        </p>
      )}
      <Packed class="live" steps={6}>
        {board.proposal ? <Proposed view={view} /> : <Conversation board={board} />}
        <Speaking board={board} />
        <Attempt board={board} />
        {opening && <Opening board={board} />}
      </Packed>
      <MendSheet view={view} />
    </>
  );
}

export function Riddle({ board }: OnBoard) {
  if (!board.word) return null;
  return (
    <p class={css.riddle}>
      <Hear word={board.word} /> <span aria-hidden="true">= ?</span>
    </p>
  );
}

export function Countdown({ view: { timer, board } }: InView) {
  if (!timer) return null;
  return (
    <span class={`${piecesCss.plate} ${css.countdown} ${board.overtime ? css.overtime : ""}`}>
      {board.overtime && <strong>{t("overtime")} </strong>}
      <Clock timer={timer} />
    </span>
  );
}

/** Until somebody speaks, the empty stage shows how to answer. */
function Opening({ board }: OnBoard) {
  return (
    <div class={`${css.opening} ${piecesCss.plate}`}>
      <p class="headline">{t("no_talk_yet")}</p>
      <p class="chips">
        {t("to_answer")} <Sentence board={board} spellings={spellingsFor(board, "I", "know")} />
      </p>
    </div>
  );
}

export function Attempt({ board: { answer } }: OnBoard) {
  if (!answer) return null;
  return (
    <p class={`attempt row ${answer.confirmed ? css.final : ""}`}>
      <Avatar seat={answer.seat} /> <Picture of={answer.confirmed ? "🥁" : "💡"} />
      {answer.text ? <q>{answer.text}</q> : <span aria-hidden="true">…</span>}
    </p>
  );
}

/** `briefly` leaves out what holds for the whole round, which has been read by the first clue. */
export function Facts({ view, briefly }: InView & { briefly?: boolean }) {
  const { board, room } = view;
  const unheard = view.settings.referee !== "off" && !(room.listening && room.microphones);
  return (
    <ul class="chips facts">
      {board.support && (
        <li class="support">
          <Picture of="🧩" /> {t("support_word")} <Hear word={board.support} />{" "}
          {termOf(board, board.support.spelling)?.meanings[0]}
        </li>
      )}
      {board.pointed && (
        <li class={css.pointed}>
          <Picture of="👉" /> <Picture of={board.pointed.picture} />{" "}
          {t("pointed", { meaning: board.pointed.meaning })}
        </li>
      )}
      {board.hunched.length > 0 && (
        <li>
          <Hunched board={board} />
        </li>
      )}
      {board.slips > 0 && (
        <li key={board.slips} class={css.slips}>
          <Picture of="🔔" /> {t("slips", { count: board.slips })}
        </li>
      )}
      {!briefly && !board.bots.includes(board.mentor) && (
        <li>
          <Picture of={board.gestures ? "👋" : "🙅"} /> {t(board.gestures ? "gestures" : "no_gestures")}
        </li>
      )}
      {!briefly && unheard && (
        <li>
          <Picture of="🔇" /> {t("nobody_listening")}
        </li>
      )}
    </ul>
  );
}
