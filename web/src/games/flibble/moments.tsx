import type { Board, ShownWord } from "../../generated/flibble";
import { t } from "../../lines";
import { Spelt } from "../../parts/Words";
import { Moment } from "../../staging/Moment";
import { Cube, Cubes } from "./drawings";
import { Author } from "./entries";
import { ruling } from "./Vote";
import * as entriesCss from "./entries.module.css";
import * as css from "./moments.module.css";

/** For those who topped the round that has just ended. */
export function CubeMoment({ board }: { board: Board }) {
  const takers = board.standings.filter(({ seat }) => board.cubed.includes(seat));
  const [first] = takers;
  if (!first) return null;
  const title = takers.length > 1 ? t("cubes_each") : t("cube_for", { name: first.name });
  return (
    <Moment title={title} lasts={3400} confetti>
      <span class={css.prizeCube}>
        <Cube />
      </span>
      <ul class={css.takers}>
        {takers.map(({ seat, cubes }) => (
          <li key={seat}>
            <Author board={board} seat={seat} /> <Cubes count={cubes} goal={board.goal} />
          </li>
        ))}
      </ul>
    </Moment>
  );
}

export function RulingMoment({ board, shown }: { board: Board; shown: ShownWord }) {
  const forbidden = board.standings.some(({ seat, disqualified }) => seat === shown.author && disqualified);
  return (
    <Moment
      picture={forbidden ? "🚫" : "👍"}
      title={t(forbidden ? "is_forbidden" : "it_stands")}
      lasts={2600}
    >
      <p class={forbidden ? `shout ${entriesCss.struck}` : "shout"}>
        <Spelt word={shown.word} />
      </p>
      <p>{ruling(board, shown)}</p>
    </Moment>
  );
}
