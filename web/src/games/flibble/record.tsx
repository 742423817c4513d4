import type { Board } from "../../generated/flibble";
import { t } from "../../lines";
import { Picture } from "../../parts/Picture";
import { Cubes } from "./drawings";
import { byline, Entries } from "./entries";
import * as css from "./record.module.css";

export function Evening({ board }: { board: Board }) {
  return (
    <>
      <ul class="chips facts">
        {board.standings.map(({ seat, name, cubes }) => (
          <li key={seat}>
            {board.winners.includes(seat) && <Picture of="👑" />} <bdi>{name}</bdi>{" "}
            <Cubes count={cubes} goal={board.goal} />
          </li>
        ))}
      </ul>
      <div class={`${css.printedDictionary} paper`}>
        <h2 class="book-title">{t("book_title")}</h2>
        <Entries
          audible
          coinages={board.coinages}
          credit={({ author, stand_in, round, matched }) =>
            t("coinage", { author: byline(author, stand_in), round, matched })
          }
        />
      </div>
    </>
  );
}
