// The TV, phase by phase.
import type { ComponentChildren } from "preact";
import { t } from "../../lines";
import { Control } from "../../offers/Control";
import { Fit } from "../../parts/Fit";
import { Picture } from "../../parts/Picture";
import { Avatar, nameOf, Player } from "../../parts/Player";
import { Hear } from "../../parts/Words";
import { useBeats } from "../../staging/beats";
import { DictionaryStrip } from "./DictionaryStrip";
import { Enlighten, Riddle } from "./Enlighten";
import { Sentence, spellingsFor } from "./glossary";
import { LastCall, Learnt, Replay, RoundMoment, replayLasts, Score } from "./Outcome";
import { OwnWords } from "./OwnWords";
import { Packed } from "./Packed";
import { Batch, Flashcard, Replies } from "./Practice";
import { Badges, Chances, NewWord, OpenCard, sorted } from "./pieces";
import { type InView, isProposing, type OnBoard, offerOf } from "./props";
import { GreatWords, Tally } from "./Tally";
import { Verdict } from "./talk";
import { Ages } from "./world/Ages";
import { EAGER, Folk, Says, WORDLESS } from "./world/Folk";
import { Monuments } from "./world/Monuments";
import { Dawn, opensAnEra } from "./world/views";
import * as piecesCss from "./pieces.module.css";
import * as css from "./Tv.module.css";
import * as talkCss from "./talk.module.css";

const BASIC_WORDS = 18;

export function Tv({ view }: InView) {
  const { board, phase } = view;
  const Scene = SCENES[phase] ?? Naming;
  return (
    <div class={`${css.world} at-${phase}`}>
      <Scene key={board.round} view={view} />
      {["apply", "tally"].includes(phase) && (
        <RoundMoment key={`${board.round} ${board.success}`} board={board} />
      )}
      {opensAnEra(board) && <Dawn key={`era ${board.generation}`} board={board} />}
    </div>
  );
}

function Centre({ children }: { children: ComponentChildren }) {
  return (
    <Fit class={css.centre}>
      <div class="stack centred">{children}</div>
    </Fit>
  );
}

function Naming() {
  return (
    <Centre>
      <p class="shout">{t("game_gibberers")}</p>
      <p class={piecesCss.plate}>{t("naming_about")}</p>
      <Folk thoughts={WORDLESS} />
    </Centre>
  );
}

function Founding({ view }: InView) {
  const { board } = view;
  if (isProposing(view)) {
    return (
      <Centre>
        <p class="shout">{board.civilization}</p>
        <p class={piecesCss.plate}>{t("teaching_about")}</p>
        <Folk thoughts={EAGER} />
        <OwnWords view={view} />
      </Centre>
    );
  }
  return (
    <>
      <Centre>
        {board.coining && <NewWord coining={board.coining} />}
        <p class={`${piecesCss.plate} chips`}>
          {board.coining && <Player seat={board.coining.seat} />}
          {t("word_of", { number: board.dictionary.length + 1, count: BASIC_WORDS })}
        </p>
      </Centre>
      <DictionaryStrip board={board} />
    </>
  );
}

function Practising({ view }: InView) {
  const { practice } = view.board;
  const respond = offerOf(view, "respond");
  if (!practice) return null;
  return (
    <Centre>
      <Batch practice={practice} />
      <Says key={practice.number} who={0} thought={practice.marked ? "🎉" : "🎓"}>
        <Flashcard call={practice.call} marked={practice.marked} />
      </Says>
      {(practice.marked || view.waiting.length > 0) && (
        <div class={piecesCss.plate}>
          <Replies practice={practice} waiting={view.waiting} />
        </div>
      )}
      {respond && view.seats.some(({ phone, bot }) => !phone && !bot) && <Control offer={respond} />}
    </Centre>
  );
}

function Ritual({ view: { board, waiting } }: InView) {
  return (
    <>
      <Centre>
        {waiting.map((seat) => (
          <p key={seat} class={`utterance ${talkCss.clue} ${css.greeting} enter-pop`}>
            <Avatar seat={seat} />
            <Sentence board={board} spellings={[...spellingsFor(board, "I", "know"), nameOf(seat)]} />
          </p>
        ))}
        <p class={piecesCss.plate}>{t("ritual_about")}</p>
      </Centre>
      <DictionaryStrip board={board} />
    </>
  );
}

function Preparing({ view: { board } }: InView) {
  const draft = board.coining?.draft;
  return (
    <>
      <Centre>
        {board.open_card ? <OpenCard board={board} /> : <Pondering board={board} />}
        <div class="chips">
          <div class={`${piecesCss.plate} chips`}>
            {draft && <Hear word={draft} />}
            <Chances board={board} />
          </div>
          <Ages board={board} />
        </div>
      </Centre>
      {/* With open cards, the Mentor plans from this screen. */}
      {board.open_card || !board.lessons.some(({ success }) => success) ? (
        <DictionaryStrip board={board} />
      ) : (
        <Monuments board={board} />
      )}
    </>
  );
}

function OwningUp({ view }: InView) {
  const offer = offerOf(view, "disclose");
  const verdict = view.board.talk.find(({ answer }) => answer);
  return (
    <>
      <Centre>
        <div class="chips">
          <Riddle board={view.board} />
          {verdict && <Verdict talk={verdict} />}
        </div>
        {offer ? <Control offer={offer} /> : <OpenCard board={view.board} />}
      </Centre>
      <Monuments board={view.board} />
    </>
  );
}

function Pondering({ board }: OnBoard) {
  return (
    <p class={css.pondering}>
      <Avatar seat={board.mentor} />
      <span class={css.cardBack}>
        <Picture of="❓" />
      </span>
    </p>
  );
}

function Outcome({ view }: InView) {
  const { board } = view;
  return (
    <>
      <div class={css.outcome}>
        <Centre>
          <Learnt board={board} />
          <Score board={board} />
          <LastCall view={view} />
        </Centre>
        <Replay board={board} />
      </div>
      <Monuments board={board} rising />
    </>
  );
}

function Bonus({ view: { board } }: InView) {
  return (
    <>
      <Centre>
        {board.coining && <NewWord coining={board.coining} />}
        <p class={piecesCss.plate}>
          <Badges badges={sorted(board.development)} />
        </p>
      </Centre>
      <DictionaryStrip board={board} />
    </>
  );
}

/** The tally follows the last round at once, so that round is replayed first. */
function Reckoning({ view }: InView) {
  const { board } = view;
  if (!useBeats([replayLasts(board)])) return <Outcome view={view} />;
  return (
    <>
      <div class={css.outcome}>
        <Fit class={css.reckoning}>
          <Tally board={board} />
        </Fit>
        <Packed class={css.honours} steps={2}>
          {board.great_words.length > 0 && (
            <h3 class={piecesCss.plate}>
              <Picture of="🏅" /> {t("great_words")}
            </h3>
          )}
          {board.great_words.length ? <GreatWords board={board} /> : <Learnt board={board} />}
          <LastCall view={view} />
        </Packed>
      </div>
      <Monuments board={board} />
    </>
  );
}

const SCENES: Record<string, (props: InView) => ComponentChildren> = {
  founding: Founding,
  practice: Practising,
  ritual: Ritual,
  prepare: Preparing,
  enlighten: ({ view }) => (
    <>
      <Enlighten view={view} />
      <DictionaryStrip board={view.board} />
    </>
  ),
  disclose: OwningUp,
  apply: ({ view }) => (view.board.coining ? <Bonus view={view} /> : <Outcome view={view} />),
  tally: Reckoning,
};
