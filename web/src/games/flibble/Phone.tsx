// A phone holds its player's own part in the round, and leaves the show to the TV.
import type { ComponentChildren } from "preact";
import type { Board, ShownHand, Standing } from "../../generated/flibble";
import { t } from "../../lines";
import { Rack } from "../../offers/Letters";
import { Picture } from "../../parts/Picture";
import { Spelt } from "../../parts/Words";
import { Resting } from "../../room/Resting";
import { SecretCard } from "../../room/Secrets";
import { useBeats } from "../../staging/beats";
import { CountUp } from "../../staging/CountUp";
import { Cued } from "../../staging/Cued";
import { isAwaited, type View } from "../../view";
import { Stamp } from "./Book";
import { Cubes } from "./drawings";
import { Headword, nameOn } from "./entries";
import { Matching } from "./Matching";
import { pastime } from "./placing";
import { Entry, meaningsGuessed, type Revealed, Verdict } from "./Reveal";
import { reasonsFor } from "./Scores";
import { Pages, spotlit } from "./Tv";
import { challengedBy, ruling, SkipHint } from "./Vote";
import * as entriesCss from "./entries.module.css";
import * as css from "./Phone.module.css";

// About as long as the host takes to come to the truth, so that a phone does not tell it first.
const AGREED_MS = 1200;
const INTRODUCTION_MS = 1700;
const GUESS_MS = 1700;

interface GuessProps extends Revealed {
  seat: number;
  /** Milliseconds before the truth, with which the children come. */
  delay: number;
  children?: ComponentChildren;
}

export function OwnGuess({ board, shown, seat, delay, children }: GuessProps) {
  const told = useBeats([delay]) === 1;
  const guess = shown.guesses.find((one) => one.seat === seat)?.number;
  const right = guess === shown.number;
  return (
    <div class={`${entriesCss.slip} paper`}>
      <Entry board={board} shown={shown} told={told} />
      {guess ? (
        <>
          <p class={css.ownGuess}>
            <span class="note">{t("you_said")}</span> {board.definitions[guess - 1]}
          </p>
          <Cued when={told} entrance="stamp" class="stamped">
            <Stamp tone={right ? "good" : "bad"}>{t(right ? "you_got_it" : "you_missed")}</Stamp>
          </Cued>
        </>
      ) : (
        <Verdict shown={shown} when={told} />
      )}
      <Cued when={told}>{children}</Cued>
    </div>
  );
}

function OwnScore({ board, own }: { board: Board; own: Standing }) {
  const leaders = board.standings.filter(({ top }) => top);
  const rival = leaders.length === 1 && leaders[0];
  return (
    <div class={`${entriesCss.slip} paper ${css.ownScore} stack centred`}>
      <h3>{t("your_score")}</h3>
      <CountUp reasons={reasonsFor(own)} />
      <Cubes count={own.cubes} goal={board.goal} due={own.top} />
      {leaders.length > 0 && (
        <p>
          {own.top
            ? t("you_top")
            : t(rival ? "rival_tops" : "rivals_top", {
                name: rival ? nameOn(board, rival.seat) : "",
                count: leaders.length,
              })}
        </p>
      )}
    </div>
  );
}

function OwnEntry({ hand: { word, picked } }: { hand: ShownHand }) {
  if (!word) return null;
  return (
    <div class={`${entriesCss.slip} paper`} data-secret>
      <Headword word={word} />
      <p>{picked}</p>
    </div>
  );
}

export function Phone({ view }: { view: View<Board> }) {
  const { board, phase, seat, timer } = view;
  const own = board.standings.find((standing) => standing.seat === seat);
  const shown = spotlit(board);
  if (!board.hand || !own) return <Pages view={view} />;
  if (phase === "scores")
    return (
      <>
        {pastime(view) ? (
          <p class="bold centred-text">
            {t("your_score")}: {own.score} <Cubes count={own.cubes} goal={board.goal} due={own.top} />
          </p>
        ) : (
          <OwnScore key={view.stage} board={board} own={own} />
        )}
        {board.words.map(
          (one) =>
            one.judged && (
              <p key={one.author} class="note centred-text">
                <Spelt word={one.word} /> {ruling(board, one)}
              </p>
            ),
        )}
        {timer && (
          <p class={css.lastCall}>
            <Picture of="🚩" /> {t("last_call")}
          </p>
        )}
      </>
    );
  if (phase === "vote" && shown)
    return (
      <>
        <div class={`${entriesCss.slip} paper ${css.onTrial}`}>
          <Entry board={board} shown={shown} />
          <p class="note">
            {challengedBy(board, shown)}. {isAwaited(view) && t("charge")}
          </p>
        </div>
        {!isAwaited(view) && <SkipHint view={view} />}
      </>
    );
  if (shown) {
    const agreed = shown.guesses.every(({ number }) => number === shown.number);
    const delay = agreed ? AGREED_MS : INTRODUCTION_MS + GUESS_MS * meaningsGuessed(shown).length;
    return <OwnGuess key={shown.author} board={board} shown={shown} seat={own.seat} delay={delay} />;
  }
  if (isAwaited(view)) return phase === "match" ? <Matching view={view} /> : null;
  const entry = phase === "coin" && <OwnEntry hand={board.hand} />;
  const asked = pastime(view)?.kind;
  if (asked) return asked === "forecast" ? entry : null;
  return <Resting view={view}>{entry}</Resting>;
}

export function Secrets({ view }: { view: View<Board> }) {
  const { hand } = view.board;
  const picking = view.offers.some(({ kind, aside }) => kind === "pick" && !aside);
  if (view.phase !== "coin" || !hand || !view.secrets.length) return null;
  if (picking) return <Rack letters={hand.rack} />;
  // The last secret is the rack, which is drawn as tiles.
  return <SecretCard secrets={view.secrets.slice(0, -1)} picture={hand.warned ? "⚠️" : "🃏"} />;
}
