import type { GamePages } from "../../contract/pages";
import type { Board } from "../../generated/open_flibble";
import { t } from "../../lines";
import { Tiles } from "../../parts/Words";
import { Resting } from "../../room/Resting";
import { isAwaited, type View } from "../../view";
import { flibble } from "../flibble";
import { Cubes } from "../flibble/drawings";
import { Definitions, Headword } from "../flibble/entries";
import { example } from "../flibble/example";
import { CubeMoment } from "../flibble/moments";
import { OwnGuess } from "../flibble/Phone";
import { CUES, MINUET } from "../flibble/sounds";
import { Result, TRUTH_MS } from "./Result";
import { Cards, Turn } from "./Turn";
import * as css from "./index.module.css";

const ON_THE_PAGE = ["spell", "call", "tell"];

function Tv({ view }: { view: View<Board> }) {
  const { board, phase } = view;
  const [shown] = board.words;
  const opensRound = phase === "coin" && board.spotlight === board.standings[0]?.seat;
  return (
    <>
      {shown?.number ? <Result board={board} shown={shown} timer={view.timer} /> : <Turn view={view} />}
      {opensRound && <CubeMoment board={board} />}
    </>
  );
}

function Phone({ view }: { view: View<Board> }) {
  const { board, seat } = view;
  const [shown] = board.words;
  const own = board.standings.find((standing) => standing.seat === seat);
  if (shown?.number)
    return (
      <OwnGuess board={board} shown={shown} seat={seat ?? 0} delay={TRUTH_MS}>
        {own && (
          <p class={css.ownPoints}>
            {t("your_points", { count: own.score ?? 0 })}{" "}
            <Cubes count={own.cubes} goal={board.goal} due={own.top} />
          </p>
        )}
      </OwnGuess>
    );
  if (shown && isAwaited(view))
    return (
      <div class={css.wordToCall}>
        <Headword word={shown.word} />
      </div>
    );
  if (shown && seat !== null) return <Resting view={view} />;
  const cards = (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what it can reach
    <section class={`scrolls ${css.openCards}`} tabIndex={0} aria-label={t("phase_coin")}>
      <div class="paper">
        {shown && <Headword word={shown.word} />}
        <Definitions board={board} />
      </div>
    </section>
  );
  return (
    <>
      {cards}
      {!shown && !isAwaited(view) && <Tiles letters={board.rack} />}
      {seat !== null && !isAwaited(view) && <Resting view={view} />}
    </>
  );
}

export const openFlibble: GamePages<Board> = {
  ...flibble,
  Poster: undefined,
  Secrets: undefined,
  deck: undefined,
  Tv,
  Phone,
  Standing: ({ view: { board, phase }, seat }) => {
    const standing = board.standings.find((other) => other.seat === seat);
    if (!standing) return null;
    return (
      <>
        <Cubes count={standing.cubes} goal={board.goal} />{" "}
        {phase !== "over" && t(standing.score === 1 ? "one_point" : "points", { count: standing.score ?? 0 })}
      </>
    );
  },
  hides: ({ phase, board }) => {
    if (phase !== "reveal") return [];
    return board.standings.some(({ top }) => top) ? ["seats"] : ["prompt", "seats"];
  },
  place: (offer, view, tv) =>
    tv && ON_THE_PAGE.includes(offer.kind) ? "scene" : flibble.place?.(offer, view, tv),
  controls: { ...flibble.controls, call: Cards, tell: Cards },
  cues: CUES,
  // From the word to its reveal, the table is talking to the host.
  music: ({ phase }) => (phase === "coin" || phase === "over" ? MINUET : null),
  example: () => example(true),
};
