// A turn's reveal, and opposite it the round's scores as they move.
import type { ShownWord, Standing } from "../../generated/open_flibble";
import { t } from "../../lines";
import { Spelt } from "../../parts/Words";
import { type Beat, useBeats } from "../../staging/beats";
import { CountUp, type Reason } from "../../staging/CountUp";
import type { View } from "../../view";
import { Book, Leaf } from "../flibble/Book";
import { Cubes } from "../flibble/drawings";
import { Author, Stars } from "../flibble/entries";
import { Entry, Guesses, meaningsGuessed, type Revealed, Verdict } from "../flibble/Reveal";
import * as scoresCss from "../flibble/Scores.module.css";
import * as css from "./Result.module.css";

// The calls were heard in the room, so they all land in the time that the host takes to say the word.
export const TRUTH_MS = 1400;
const VERDICT_MS = 900;
const TOP_MS = 1200;

function earned({ seat }: Standing, shown: ShownWord): Reason[] {
  const right = shown.guesses.filter(({ number }) => number === shown.number);
  if (seat === shown.author) return right.length ? [{ by: right.length, why: t("understood") }] : [];
  return right.some((guess) => guess.seat === seat) ? [{ by: 1, why: t("matched") }] : [];
}

export function Result({ board, shown, timer }: Revealed & { timer: View["timer"] }) {
  const meanings = meaningsGuessed(shown);
  const each = TRUTH_MS / (meanings.length + 1);
  const step = useBeats([...meanings.map((): Beat => each), each, VERDICT_MS, TOP_MS]);
  const past = step - meanings.length;
  const [told, judged, counted] = [past > 0, past > 1, past > 2];
  const ended = board.standings.some(({ top }) => top);
  return (
    <Book>
      <Leaf head={t("new_entry")}>
        <div class={css.calledEntry}>
          <Entry board={board} shown={shown} told={told} />
          <Guesses board={board} shown={shown} landed={step} told={told} brief />
          <Verdict shown={shown} when={judged} />
        </div>
      </Leaf>
      <Leaf
        head={t(ended ? "round_result" : "round_so_far", { round: board.round })}
        timer={ended ? timer : null}
      >
        <ol class={`${scoresCss.ledger} running-ledger`} aria-label={t("phase_scores")}>
          {board.standings.map((standing) => {
            const reasons = earned(standing, shown);
            const made = board.recent.find(
              ({ round, seat }) => round === board.round && seat === standing.seat,
            );
            const due = standing.top && counted;
            return (
              <li key={standing.seat} class={due ? scoresCss.tops : ""}>
                <Author board={board} seat={standing.seat} />
                {ended && made && (
                  <span>
                    <Spelt word={made.word} /> <Stars count={made.stars} />
                  </span>
                )}
                <CountUp
                  silent
                  from={(standing.score ?? 0) - (reasons[0]?.by ?? 0)}
                  reasons={reasons}
                  delay={TRUTH_MS + VERDICT_MS}
                />
                <Cubes count={standing.cubes} goal={board.goal} due={due} />
              </li>
            );
          })}
        </ol>
      </Leaf>
    </Book>
  );
}
