import { render } from "preact";
import type { Keepsake } from "../../contract/shapes";
import type { Board, Term } from "../../generated/gibberers";
import { t } from "../../lines";
import { glossOf, inOrder } from "./glossary";
import { Civilization } from "./world/views";

const PAPER = "#fff3dc";

async function landscapeOf(board: Board): Promise<HTMLImageElement> {
  const holder = document.createElement("div");
  render(<Civilization board={board} />, holder);
  const drawing = holder.firstElementChild as SVGElement;
  drawing.setAttribute("width", "1600");
  drawing.setAttribute("height", "900");
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`;
  await image.decode();
  return image;
}

export function keepsake(board: Board): Keepsake {
  const { civilization, level, score, lessons, great_words, head_start } = board;
  const lessonOf = (term: Term) => lessons.findIndex(({ word }) => word.spelling === term.word.spelling) + 1;
  // The ideas first, as they were taught.
  const rank = (term: Term) => lessonOf(term) || lessons.length + 1;
  return {
    title: civilization,
    subtitle: `${t("level", { level, score })} · ${head_start ? t("head_start", { count: head_start }) : t(`level_${level}`)}`,
    entries: inOrder(board)
      .sort((one, other) => rank(one) - rank(other))
      .map((term) => {
        const lesson = lessons[lessonOf(term) - 1];
        const credit = lesson && t(lesson.success ? "taught_by" : "tried_by", { name: lesson.mentor });
        return {
          word: term.word.spelling,
          meaning: term.meanings[0] ?? t("mystery"),
          picture: glossOf(term).picture,
          note: great_words.some(({ word }) => word.spelling === term.word.spelling)
            ? t("great_word")
            : credit,
        };
      }),
    colours: { paper: PAPER, ink: "#17262b", word: "#9c2f10" },
    font: "Lilita, Atkinson, sans-serif",
    banner: async (pen, width, height) => {
      const scale = width / 1600;
      pen.drawImage(
        await landscapeOf(board),
        0,
        660 - height / scale,
        1600,
        height / scale,
        0,
        0,
        width,
        height,
      );
      pen.fillStyle = PAPER;
      pen.fillRect(0.2 * width, 50, 0.6 * width, 185);
    },
  };
}
