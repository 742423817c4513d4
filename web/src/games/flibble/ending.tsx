import type { Ending } from "../../contract/pages";
import type { Award, Clip, Keepsake } from "../../contract/shapes";
import type { Board, Award as Won } from "../../generated/flibble";
import { t } from "../../lines";
import { Creature } from "../../parts/Creature";
import { Picture } from "../../parts/Picture";
import { Spelt } from "../../parts/Words";
import type { View, Word } from "../../view";
import { alphabetical, byline, nameOn } from "./entries";
import * as css from "./ending.module.css";

const MOST_DEFINED = 2;
const PICTURES: Record<string, string> = {
  starred: "⭐",
  clearest: "💎",
  reader: "🔮",
  scandal: "🚩",
  baffling: "🌀",
  kindred: "📻",
  longest: "🐍",
};

/** All who tie for an award share its card. */
function award(kind: string, tied: Won[]): Award {
  const { count = 0, names = [], word, stand_in } = tied[0] ?? {};
  const title = t(`prize_${kind}`);
  const to = tied.map((one, place) => [
    place ? ", " : "",
    one.word ? (
      <Spelt key={place} word={one.word} />
    ) : (
      one.names.map((name, index) => [
        index ? " & " : "",
        <bdi key={name} class={css.awarded}>
          {name}
        </bdi>,
      ])
    ),
  ]);
  // The reel has the meanings of a wider tie.
  const meanings = tied.length > MOST_DEFINED ? "" : tied.map((one) => `${one.definition}. `).join("");
  const author = word && tied.length === 1 && (
    <bdi class={css.awarded}>{t("by", { name: byline(names[0] ?? "", stand_in) })}</bdi>
  );
  return {
    picture: PICTURES[kind] ?? "🏅",
    title: tied.length > 1 || (kind === "reader" && names.length > 1) ? t("tied", { title }) : title,
    to,
    why: [t(`prize_${kind}_why`, { count, meanings }), author && <br key="break" />, author],
  };
}

function clips({ reel, awards }: Board): Clip[] {
  const told = reel.map(({ kind, word, meaning, by, stand_in, taken_for }) => ({
    title: t(`reel_${kind}`),
    word,
    meaning,
    picture: kind === "word" ? "📖" : "🌀",
    note: t(kind === "word" ? "by" : "mistook", { name: byline(by, stand_in), taken_for }),
  }));
  const starred = awards
    .filter(({ kind }) => kind === "starred")
    .map(({ word, definition, names: [name = ""], stand_in }) => ({
      title: t("prize_starred"),
      word: word as Word,
      meaning: definition,
      picture: "⭐",
      note: t("by", { name: byline(name, stand_in) }),
    }));
  return [...told, ...starred];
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
  const won = view.board.awards;
  const kinds = [...new Set(won.map(({ kind }) => kind))];
  const awards = kinds.map((kind) =>
    award(
      kind,
      won.filter((one) => one.kind === kind),
    ),
  );
  return { result: <FrontCover view={view} />, awards, reel: clips(view.board) };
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
    entries: alphabetical(board.coinages).map(
      ({ word, definition, author, stand_in, stars, disqualified }) => ({
        word: word.spelling,
        meaning: definition,
        note: `— ${byline(author, stand_in)}${stars ? ` ★${stars}` : ""}${disqualified ? ` (${t("disqualified")})` : ""}`,
      }),
    ),
    colours: { paper: "#fbf1d8", ink: "#2b1c12", word: "#8f1d21" },
    font: "Young, serif",
    banner: drawBorder,
  };
}
