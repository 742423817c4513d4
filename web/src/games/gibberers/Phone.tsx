// A phone shows as little as its player's task needs.
import type { ComponentChildren } from "preact";
import { t } from "../../lines";
import { Folded } from "../../offers/Control";
import { offersAt } from "../../offers/placing";
import { SheetButton } from "../../parts/Sheet";
import { Hear } from "../../parts/Words";
import { Resting } from "../../room/Resting";
import { speeches } from "../../state/speech";
import { keyOf } from "../../view";
import { DictionaryButton } from "./DictionaryStrip";
import { Attempt, Countdown, Facts, Riddle } from "./Enlighten";
import { Sentence, spellingsFor } from "./glossary";
import { HintButton, Proposed } from "./hints";
import { MendSheet } from "./Mending";
import { Learnt, Replay, Score } from "./Outcome";
import { Flashcard } from "./Practice";
import { Badges, Chances, NewWord, OpenCard, sorted } from "./pieces";
import { BESIDE_THE_TALK } from "./placing";
import { type InView, isProposing, isTalking, offerOf } from "./props";
import { GreatWords, Level, Tally } from "./Tally";
import { Conversation, Speaking, turnsOf } from "./talk";
import { Ages } from "./world/Ages";
import { EAGER, Folk, WORDLESS } from "./world/Folk";
import { Horizon } from "./world/views";
import * as css from "./Phone.module.css";
import * as piecesCss from "./pieces.module.css";

export function Phone({ view }: InView) {
  // The sentence builder stays through other people's turns, so that nobody loses their place in it.
  if (isTalking(view) || offersAt("builder", view, false).length) return <Talking view={view} />;
  return (
    <>
      {view.seat !== null && <Horizon board={view.board} />}
      <Task view={view} />
    </>
  );
}

function Task({ view }: InView) {
  const { board, phase, offers } = view;
  if (view.paused) return <Resting view={view} />;
  if (isProposing(view))
    return (
      <Subject>
        <Folk thoughts={EAGER} />
        <p class={piecesCss.plate}>{t("teaching_about")}</p>
      </Subject>
    );
  if (offers.every(({ aside }) => aside)) {
    return <Resting view={view}>{phase === "prepare" && <WhileWaiting view={view} />}</Resting>;
  }
  if (board.coining) return <Coining view={view} />;
  if (board.practice) return <Flashcard key={view.stage} call={board.practice.call} />;
  switch (phase) {
    case "naming":
      return <Folk thoughts={WORDLESS} />;
    case "ritual":
      return (
        <Subject>
          <Sentence board={board} spellings={spellingsFor(board, "I", "know")} />
        </Subject>
      );
    case "enlighten":
      return <Matter view={view} />;
    case "apply":
      return (
        <Subject>
          <Learnt board={board} />
          <Score board={board} />
        </Subject>
      );
    case "tally":
      return offerOf(view, "not_near") ? (
        <Subject>
          <Learnt board={board} />
        </Subject>
      ) : (
        <Level board={board} />
      );
    default:
      return null;
  }
}

/** What a lone button is about, in the middle of the screen. */
function Subject({ children }: { children: ComponentChildren }) {
  return <div class={`${css.subject} stack centred`}>{children}</div>;
}

function WhileWaiting({ view: { board } }: InView) {
  return board.open_card ? <OpenCard board={board} /> : <Ages board={board} />;
}

function Coining({ view }: InView) {
  const { board, phase, secrets } = view;
  const { coining } = board;
  if (!coining?.meanings) return null;
  if (coining.meanings.length && !secrets.length) return <NewWord coining={coining} />;
  if (coining.draft && offerOf(view, "keep")) {
    return (
      <p class={`${css.draft} paper`}>
        <Hear word={coining.draft} />
      </p>
    );
  }
  return phase === "prepare" && board.open_card ? <OpenCard board={board} /> : null;
}

/** A question of Enlighten that is put to this phone. */
function Matter({ view }: InView) {
  const { board } = view;
  if (board.proposal) return <Proposed view={view} />;
  if (offerOf(view, "confirm")) {
    return (
      <Subject>
        <Lesson view={view} />
        <Attempt board={board} />
      </Subject>
    );
  }
  if (!offerOf(view, "answer")) return null;
  return (
    <>
      <Lesson view={view} />
      {board.open_card && <OpenCard board={board} />}
    </>
  );
}

function Lesson({ view }: InView) {
  return (
    <div class="lesson row wrapping">
      <Riddle board={view.board} />
      <Countdown view={view} />
      <Chances board={view.board} />
    </div>
  );
}

function Talking({ view }: InView) {
  return (
    <div class={css.talkingRound}>
      {!view.secrets.length && <Lesson view={view} />}
      <div class={css.latest}>
        <Latest view={view} />
      </div>
      {isTalking(view) && (
        <div class="means">
          {view.offers
            .filter(({ kind }) => BESIDE_THE_TALK.includes(kind))
            .map((offer) => (
              <Folded key={keyOf(offer)} offer={offer} />
            ))}
          <HintButton view={view} />
        </div>
      )}
    </div>
  );
}

function Latest({ view: { board } }: InView) {
  const speaking = speeches.value.slice(-1);
  const latest = turnsOf(board).slice(-1);
  if (board.answer?.text) return <Attempt board={board} />;
  if (speaking.length) return <Speaking board={board} lines={speaking} />;
  if (latest.length) return <Conversation board={board} turns={latest} />;
  return board.open_card ? <OpenCard board={board} /> : <p class="note">{t("no_talk_yet")}</p>;
}

/** All that the TV shows is a tap away, for a table that has none. */
export function Tools({ view }: InView) {
  const { board, phase } = view;
  return (
    <>
      {["enlighten", "disclose"].includes(phase) && (
        <SheetButton label={t("talk")} picture="🗣️">
          {() => (
            <>
              <div class="chips">
                <Chances board={board} />
                <Countdown view={view} />
              </div>
              {board.open_card && <OpenCard board={board} />}
              <Facts view={view} />
              <Conversation board={board} />
            </>
          )}
        </SheetButton>
      )}
      {["apply", "tally", "over"].includes(phase) && (
        <SheetButton
          label={t(phase === "apply" ? "replay" : "phase_tally")}
          picture={phase === "apply" ? "⏪" : "🧮"}
        >
          {() => (
            <>
              {phase === "apply" ? <Badges badges={sorted(board.development)} /> : <Tally board={board} />}
              <GreatWords board={board} />
              {phase === "tally" && <Learnt board={board} />}
              <Replay board={board} after={0} />
            </>
          )}
        </SheetButton>
      )}
      {board.dictionary.length > 0 && <DictionaryButton board={board} />}
      {phase === "enlighten" && <MendSheet view={view} />}
    </>
  );
}
