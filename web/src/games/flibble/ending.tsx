import type { Ending } from "../../contract/pages";
import type { Award, Keepsake } from "../../contract/shapes";
import type { Board, Award as Won } from "../../generated/flibble";
import { t } from "../../lines";
import { Creature } from "../../parts/Creature";
import { Picture } from "../../parts/Picture";
import { Spelt } from "../../parts/Words";
import type { View } from "../../view";
import { alphabetical, nameOn } from "./entries";
import * as css from "./ending.module.css";

const PICTURES: Record<string, string> = {
  clearest: "💎",
  reader: "🔮",
  scandal: "🚩",
  baffling: "🌀",
  kindred: "📻",
  longest: "🐍",
};

function award({ kind, names, count, word, definition }: Won): Award {
  return {
    picture: PICTURES[kind] ?? "🏅",
    title: t(`prize_${kind}`),
    to: word ? <Spelt word={word} /> : names.join(" & "),
    why: t(`prize_${kind}_why`, { count, definition, name: names[0] ?? "" }),
  };
}

/** The finished book, with the winners' names on its cover. */
function FrontCover({ view: { board, seats, departed } }: { view: View<Board> }) {
  return (
    <div class={board.winners.length > 2 ? `${css.frontCover} ${css.manyEditors}` : css.frontCover}>
      <p class="book-title">{t("book_title")}</p>
      <ul class={css.editors} aria-label={t("winners")}>
        {board.winners.map((seat) => (
          <li key={seat}>
            <span class={css.crowned}>
              <Picture of="👑" />
              <Creature
                picture={[...seats, ...departed].find((one) => one.seat === seat)?.picture ?? "🙂"}
                colour={seat}
              />
            </span>
            <bdi>{nameOn(board, seat)}</bdi>
          </li>
        ))}
      </ul>
      <p class="note">
        {t(board.winners.length > 1 ? "editors_in_chief" : "editor_in_chief", {
          count: board.coinages.length,
        })}
      </p>
    </div>
  );
}

export function ending(view: View<Board>): Ending {
  return { result: <FrontCover view={view} />, awards: view.board.awards.map(award) };
}

function drawBorder(pen: CanvasRenderingContext2D, width: number, height: number): void {
  pen.fillStyle = "#f1e2bd";
  pen.fillRect(0, 0, width, height);
  pen.strokeStyle = "#8f1d21";
  for (const [inset, weight] of [
    [26, 8],
    [42, 2],
  ] as const) {
    pen.lineWidth = weight;
    pen.strokeRect(inset, inset, width - 2 * inset, height - 2 * inset);
  }
}

export function keepsake(board: Board): Keepsake {
  const winners = board.winners.map((seat) => nameOn(board, seat)).join(" & ");
  return {
    title: t("book_title"),
    subtitle: t("edited_by", { names: winners, count: board.coinages.length }),
    entries: alphabetical(board.coinages).map(({ word, definition, author, disqualified }) => ({
      word: word.spelling,
      meaning: definition,
      note: `— ${author}${disqualified ? ` (${t("disqualified")})` : ""}`,
    })),
    colours: { paper: "#fbf1d8", ink: "#2b1c12", word: "#8f1d21" },
    font: "Young, serif",
    banner: drawBorder,
  };
}
