// A phone shows as little as its player's task needs.
import type { ComponentChildren } from "preact";
import { t } from "../../lines";
import { Folded } from "../../offers/Control";
import { offersAt } from "../../offers/placing";
import { take } from "../../offers/taking";
import { Button } from "../../parts/Button";
import { SheetButton } from "../../parts/Sheet";
import { Hear } from "../../parts/Words";
import { Resting } from "../../room/Resting";
import { preferences } from "../../state/preferences";
import { speeches } from "../../state/speech";
import { keyOf, plain } from "../../view";
import { DictionaryButton } from "./DictionaryStrip";
import { Attempt, Countdown, Facts, Riddle } from "./Enlighten";
import { Sentence, spellingsFor } from "./glossary";
import { HintButton, Proposed } from "./hints";
import { MendSheet } from "./Mending";
import { LastCall, Learnt, Replay, Score } from "./Outcome";
import { OwnWords } from "./OwnWords";
import { Flashcard, Replies, SelfTest } from "./Practice";
import { Badges, Chances, NewWord, OpenCard, sorted } from "./pieces";
import { BESIDE_THE_TALK } from "./placing";
import { type InView, isProposing, isTalking, offerOf } from "./props";
import { GreatWords, Level, Tally } from "./Tally";
import { Conversation, Speaking, toldTurn, turnsOf } from "./talk";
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
        <OwnWords view={view} />
      </Subject>
    );
  if (board.practice)
    return (
      <Subject>
        <Flashcard key={board.practice.number} call={board.practice.call} marked={board.practice.marked} />
        {!offerOf(view, "respond") && <Replies practice={board.practice} waiting={view.waiting} />}
      </Subject>
    );
  if (offers.every(({ aside }) => aside)) return <Waiting view={view} />;
  if (board.coining) return <Coining view={view} />;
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
          <LastCall view={view} />
        </Subject>
      );
    case "tally":
      return offerOf(view, "not_near") ? (
        <Subject>
          <Learnt board={board} />
        </Subject>
      ) : (
        <>
          <Level board={board} />
          <LastCall view={view} />
        </>
      );
    default:
      return null;
  }
}

/** What a lone button is about, in the middle of the screen. */
function Subject({ children }: { children: ComponentChildren }) {
  return <div class={`${css.subject} stack centred`}>{children}</div>;
}

function Waiting({ view }: InView) {
  const { board, phase } = view;
  if (phase === "prepare" && !board.open_card && board.round > 1)
    return (
      <Subject>
        <SelfTest board={board} />
      </Subject>
    );
  return (
    <Resting view={view}>
      {phase === "prepare" && (board.open_card ? <OpenCard board={board} /> : <Ages board={board} />)}
      <LastCall view={view} />
    </Resting>
  );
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
  return offerOf(view, "answer") || offerOf(view, "judge") ? <Lesson view={view} /> : null;
}

/** The Mentor's secret names the word already. */
function Lesson({ view }: InView) {
  return (
    <div class="lesson row wrapping">
      {!view.secrets.length && <Riddle board={view.board} />}
      <Countdown view={view} />
      <Chances board={view.board} />
    </div>
  );
}

function Talking({ view }: InView) {
  const { board } = view;
  const talking = isTalking(view);
  const folded = (kinds: string[]) =>
    view.offers
      .filter(({ kind }) => kinds.includes(kind))
      .map((offer) => <Folded key={keyOf(offer)} offer={offer} />);
  const last = turnsOf(board).pop();
  const know = offerOf(view, "know");
  return (
    <>
      <div class={css.talkingRound}>
        <Lesson view={view} />
        <div class={css.latest}>
          <Latest view={view} />
        </div>
        <div class="means">
          {talking && folded(BESIDE_THE_TALK)}
          {/* Somebody else's answer must not close a hunch that is half typed. */}
          {folded(["hunch"])}
          {talking && <HintButton view={view} />}
        </div>
      </div>
      {/* With Large text the words are screens long, so this follows the reader down them. */}
      {preferences.value.large && (
        <section class={css.inReach} aria-label={t("in_reach")}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what it can reach */}
          <p tabIndex={0}>{last ? toldTurn(board, last) : t("no_talk_yet")}</p>
          {know && (
            <Button look="icon" picture="🙋" onClick={() => take(know)}>
              {plain(know.label)}
            </Button>
          )}
        </section>
      )}
    </>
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
