// The evening's words as a picture to save and share, drawn on a canvas.
import type { Keepsake } from "../contract/shapes";
import { t } from "../lines";
import { partsOf } from "../parts/Picture";

const WIDTH = 1440;
const MARGIN = 72;
const GAP = 40;
const BANNER = 300;
const PICTURE = 84;
const LINE = 38;
const HEADING = 116;
const NOTE = "italic 25px Atkinson, sans-serif";
const PLAIN = "30px Atkinson, sans-serif";

function wrapped(pen: CanvasRenderingContext2D, text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines[lines.length - 1]} ${word}`;
    if (lines.length && pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

export async function drawPicture(
  pen: CanvasRenderingContext2D,
  emoji: string,
  x: number,
  y: number,
  size: number,
) {
  const parts = partsOf(emoji);
  if (!parts.length) {
    pen.font = `${0.75 * size}px sans-serif`;
    return pen.fillText(emoji, x, y + 0.78 * size, size);
  }
  for (const part of parts) {
    const image = new Image(size, size);
    image.src = part.address;
    await image.decode();
    pen.drawImage(image, x + part.x * size, y + part.y * size, part.size * size, part.size * size);
  }
}

export interface Part {
  heading?: string;
  entries: Keepsake["entries"];
}

/** Where each of a part's entries goes, in columns that begin at `top`. */
function laidOut(pen: CanvasRenderingContext2D, { heading, entries }: Part, top: number) {
  const columns = entries.every(({ meaning }) => meaning.length < 32) ? 3 : 2;
  const span = (WIDTH - 2 * MARGIN + GAP) / columns;
  const indent = entries.some(({ picture }) => picture) ? PICTURE + 12 : 0;
  const room = span - GAP - indent;
  const lines = (text: string, face: string) => {
    pen.font = face;
    return wrapped(pen, text, room).map((line) => ({ line, face }));
  };
  let bottom = top + (heading ? HEADING : 0);
  let y = bottom;
  const placed = entries.map((entry, index) => {
    const text = [...lines(entry.meaning, PLAIN), ...lines(entry.note ?? "", NOTE)];
    if (index % columns === 0) y = bottom;
    bottom = Math.max(bottom, y + 76 + LINE * text.length);
    return { ...entry, text, x: MARGIN + (index % columns) * span, y };
  });
  return { heading, top, bottom, indent, room, placed };
}

export async function paint(keepsake: Keepsake, more: Part[]): Promise<Blob> {
  const { title, subtitle, colours, font } = keepsake;
  await Promise.all([`40px ${font}`, PLAIN].map((face) => document.fonts.load(face)));
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  let end = BANNER + GAP;
  const parts = [keepsake, ...more].map((part) => {
    const laid = laidOut(pen, part, end);
    end = laid.bottom;
    return laid;
  });
  canvas.width = WIDTH;
  canvas.height = end + MARGIN + LINE;

  const write = (text: string, face: string, colour: string, x: number, y: number, most: number) => {
    pen.font = face;
    pen.fillStyle = colour;
    pen.fillText(text, x, y, most);
  };
  const rule = (y: number) => {
    pen.fillStyle = colours.ink;
    pen.fillRect(0, y, WIDTH, 4);
  };
  pen.fillStyle = colours.paper;
  pen.fillRect(0, 0, WIDTH, canvas.height);
  pen.save();
  await keepsake.banner?.(pen, WIDTH, BANNER);
  pen.restore();
  rule(BANNER);
  pen.textAlign = "center";
  write(title, `88px ${font}`, colours.ink, WIDTH / 2, 140, WIDTH - 2 * MARGIN);
  write(subtitle, PLAIN, colours.ink, WIDTH / 2, 205, WIDTH - 2 * MARGIN);
  write(t("made_with"), PLAIN, colours.word, WIDTH / 2, canvas.height - MARGIN / 1.5, WIDTH);
  pen.textAlign = "left";
  for (const { heading, top, indent, room, placed } of parts) {
    if (heading) {
      rule(top);
      write(heading, `56px ${font}`, colours.ink, MARGIN, top + 84, WIDTH - 2 * MARGIN);
    }
    for (const { word, text, picture, x, y } of placed) {
      if (picture) await drawPicture(pen, picture, x, y, PICTURE);
      write(word, `44px ${font}`, colours.word, x + indent, y + 42, room);
      text.forEach(({ line, face }, row) => {
        write(line, face, colours.ink, x + indent, y + 42 + LINE * (row + 1), room);
      });
    }
  }
  return new Promise((resolve) => canvas.toBlob((picture) => resolve(picture as Blob)));
}
