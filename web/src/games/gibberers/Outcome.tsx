// The end of a round: what the word meant, and the best of the talk with the secret filled in.
import type { Board, Talk } from "../../generated/gibberers";
import { t } from "../../lines";
import { Clock } from "../../parts/Clock";
import { Picture } from "../../parts/Picture";
import { Player } from "../../parts/Player";
import { Hear, Spelt } from "../../parts/Words";
import { type Beat, useBeats } from "../../staging/beats";
import { CountUp } from "../../staging/CountUp";
import { Moment } from "../../staging/Moment";
import { TABLE } from "../../view";
import { Sentence, translated } from "./glossary";
import { Thought, trainsOfThought } from "./Hunches";
import { Packed } from "./Packed";
import { Badges, Tablet, unflipped } from "./pieces";
import type { InView, OnBoard } from "./props";
import { isClue, Speaker, turnsOf, Verdict } from "./talk";
import * as css from "./Outcome.module.css";
import * as piecesCss from "./pieces.module.css";

const MOMENT_MS = 2800;
const TURN_MS = 1200;
const MOST_REPLAYED = 4;
const LONGEST_REPLAYED = 12;

/** The best first: how it ended, the clue that did it, the opening, a use of the word, and the blunders. */
function highlights(board: Board): Talk[] {
  const turns = turnsOf(board).filter(({ doubt, words }) => !doubt && words.length <= LONGEST_REPLAYED);
  const secret = board.word?.spelling ?? "";
  const fullest = turns
    .filter(({ words }) => words.length > 1)
    .sort((one, other) => other.words.length - one.words.length);
  const clues = turns.filter((talk) => isClue(board, talk) && talk.words.length > 1);
  const ranked = [
    clues[clues.length - 1],
    turns.find(({ kind }) => kind === "right"),
    fullest.find(({ words }) => words.includes(secret)),
    turns.find(({ kind }) => kind === "wrong"),
    clues[0],
    ...fullest,
    ...turns,
  ];
  return [...new Set(ranked)].filter((talk): talk is Talk => Boolean(talk)).slice(0, MOST_REPLAYED);
}

export function replayLasts(board: Board): number {
  return MOMENT_MS + (trainsOfThought(board).length + highlights(board).length + 2) * TURN_MS;
}

/** What everyone thought, and then as much of the talk as there is room for. */
export function Replay({ board, after = MOMENT_MS }: OnBoard & { after?: number }) {
  const thoughts = trainsOfThought(board);
  const best = highlights(board).filter(({ kind }) => kind === "sentence" || !thoughts.length);
  const turns = board.talk.filter((talk) => best.includes(talk));
  const passed = useBeats([...thoughts, ...turns].map((_, place): Beat => [place ? TURN_MS : after, "land"]));
  const cued = (place: number) => `utterance ${place < passed ? "enter-pop" : "uncued"}`;
  if (!thoughts.length && !turns.some(({ kind }) => kind === "sentence")) return null;
  return (
    <Packed class={css.replay} steps={4}>
      <h3 class={piecesCss.plate}>
        <Picture of={thoughts.length ? "💭" : "⏪"} /> {t(thoughts.length ? "thoughts" : "replay")}
      </h3>
      <ol class="talk row wrapping" aria-label={t(thoughts.length ? "thoughts" : "replay")}>
        {thoughts.map((hunches, place) => (
          <li
            key={hunches[0]?.name}
            class={`${cued(place)} ${css.thought}`}
            data-worth={thoughts.length - place}
          >
            <Thought hunches={hunches} />
          </li>
        ))}
        {turns.map((talk, place) => (
          <li key={place} class={cued(thoughts.length + place)} data-worth={-best.indexOf(talk)}>
            <Speaker seat={talk.seat} />
            {talk.kind === "sentence" ? (
              <Translation board={board} spellings={talk.words} />
            ) : (
              <Verdict talk={talk} />
            )}
          </li>
        ))}
      </ol>
    </Packed>
  );
}

export function LastCall({ view: { board, timer } }: InView) {
  if (!board.last_call || !timer) return null;
  return (
    <p class={piecesCss.plate}>
      <Clock timer={timer} />
    </p>
  );
}

function Translation({ board, spellings }: OnBoard & { spellings: string[] }) {
  return (
    <>
      <Sentence board={board} spellings={spellings} />
      <q class={css.translation}>
        {spellings.map((spelling, place) => {
          const meaning = translated(board, spelling);
          return [place ? " " : "", spelling === board.word?.spelling ? <mark>{meaning}</mark> : meaning];
        })}
      </q>
    </>
  );
}

export function Learnt({ board: { entry, word, success } }: OnBoard) {
  if (!entry || !word) return null;
  return (
    <div class={`${piecesCss.learnt} ${success ? "won" : "lost"}`}>
      <p class={piecesCss.banner}>{t(success ? "success" : "failure")}</p>
      <Tablet picture={entry.picture || "💬"}>
        <Hear word={word} />
        <p class={piecesCss.sense}>{entry.meanings[0]}</p>
        {success && <Badges badges={unflipped(entry.icons)} />}
      </Tablet>
    </div>
  );
}

/** The score so far, counted up by what this round won. */
export function Score({
  board: { gains, score },
  delay = MOMENT_MS + TURN_MS / 2,
}: OnBoard & { delay?: number }) {
  const reasons = gains.map(({ what, count, each }) => ({
    by: count * each,
    why: t(count > 1 ? `gains_${what}` : `gain_${what}`),
  }));
  return (
    <div class={`${piecesCss.plate} ${css.runningScore}`}>
      <strong>{t("running_score")}</strong>
      <CountUp
        key={score}
        from={reasons.reduce((left, { by }) => left - by, score)}
        reasons={reasons}
        delay={delay}
      />
    </div>
  );
}

export function RoundMoment({ board: { entry, word, success, talk } }: OnBoard) {
  if (!entry || !word) return null;
  const solver = talk.find(({ kind, seat }) => kind === "right" && seat !== TABLE);
  return (
    <div class={success ? css.triumph : "setback"}>
      <Moment
        title={t(success ? "success" : "failure")}
        picture={entry.picture || "💬"}
        confetti={Boolean(success)}
        lasts={MOMENT_MS}
      >
        <p class={`${piecesCss.plate} ${css.equation}`}>
          <Spelt word={word} /> = {entry.meanings[0]}
        </p>
        {solver && (
          <p class={`${piecesCss.plate} chips`}>
            <Picture of="🧠" /> <Player seat={solver.seat} />
          </p>
        )}
      </Moment>
    </div>
  );
}
