// The landscape where it is used: behind the TV, at the dawn of an era, and on the game's cover.
import type { Board } from "../../../generated/gibberers";
import { t } from "../../../lines";
import { useBeats } from "../../../staging/beats";
import { type InView, type OnBoard, roundsOf } from "../props";
import { Landscape } from "./Landscape";
import { Monuments } from "./Monuments";
import * as piecesCss from "../pieces.module.css";
import * as css from "./views.module.css";

const DAWN_MS = 3800;
const FOUNDING_WORDS = 18;
const FIRST_FOLK = 3;

export function Civilization({ board }: OnBoard) {
  const { generation, schedule, dictionary, lessons } = board;
  const won = lessons.filter(({ success }) => success);
  const grown = generation
    ? won.filter((lesson) => lesson.generation === generation).length / (schedule[generation - 1] ?? 1)
    : dictionary.length / FOUNDING_WORDS;
  return <Landscape generation={generation} grown={grown} folk={FIRST_FOLK + won.length} />;
}

export function Backdrop({ view }: InView) {
  return (
    <div class={`${css.land} ${view.phase === "enlighten" ? css.veiled : ""}`}>
      <Civilization board={view.board} />
    </div>
  );
}

/** A corner of the land, behind a phone's task. */
export function Horizon({ board }: OnBoard) {
  return (
    <div class={`backdrop ${css.horizon}`} aria-hidden="true">
      <Civilization board={board} />
    </div>
  );
}

export function opensAnEra(board: Board): boolean {
  return board.generation > 0 && board.round === 1 + roundsOf(board, board.generation - 1);
}

/** The new era has the screen to itself while it is built. The page's title tells the same news. */
export function Dawn({ board }: OnBoard) {
  if (useBeats([DAWN_MS])) return null;
  return (
    <div class={css.dawn} aria-hidden="true" style={{ "--lasts": `${DAWN_MS}ms` }}>
      <Civilization board={board} />
      <div class="stack centred">
        <p class={`${piecesCss.plate} headline`}>{t("generation", { number: board.generation })}</p>
        <p class="shout">{t(`era_${board.generation}`)}</p>
      </div>
      <Monuments board={board} />
    </div>
  );
}

export function Poster() {
  return (
    <div class={css.gibberersPoster}>
      <Landscape generation={1} grown={1} folk={14} />
    </div>
  );
}
