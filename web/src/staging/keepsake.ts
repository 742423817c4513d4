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

export async function paint(keepsake: Keepsake): Promise<Blob> {
  const { title, subtitle, entries, colours, font } = keepsake;
  await Promise.all([`40px ${font}`, PLAIN].map((face) => document.fonts.load(face)));
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const brief = entries.every(({ meaning }) => meaning.length < 32);
  const columns = brief ? 3 : 2;
  const span = (WIDTH - 2 * MARGIN + GAP) / columns;
  const indent = entries.some(({ picture }) => picture) ? PICTURE + 12 : 0;
  const room = span - GAP - indent;

  pen.font = PLAIN;
  const set = entries.map((entry) => ({ ...entry, lines: wrapped(pen, entry.meaning, room) }));
  const tops = [BANNER + GAP];
  for (let first = 0; first < set.length; first += columns) {
    const lines = set.slice(first, first + columns).map(({ lines, note }) => lines.length + (note ? 1 : 0));
    tops.push((tops[tops.length - 1] ?? 0) + 76 + LINE * Math.max(...lines));
  }
  canvas.width = WIDTH;
  canvas.height = (tops[tops.length - 1] ?? 0) + MARGIN + LINE;

  const write = (text: string, face: string, colour: string, x: number, y: number, most: number) => {
    pen.font = face;
    pen.fillStyle = colour;
    pen.fillText(text, x, y, most);
  };
  pen.fillStyle = colours.paper;
  pen.fillRect(0, 0, WIDTH, canvas.height);
  pen.save();
  await keepsake.banner?.(pen, WIDTH, BANNER);
  pen.restore();
  pen.fillStyle = colours.ink;
  pen.fillRect(0, BANNER, WIDTH, 4);
  pen.textAlign = "center";
  write(title, `88px ${font}`, colours.ink, WIDTH / 2, 140, WIDTH - 2 * MARGIN);
  write(subtitle, PLAIN, colours.ink, WIDTH / 2, 205, WIDTH - 2 * MARGIN);
  write(t("made_with"), PLAIN, colours.word, WIDTH / 2, canvas.height - MARGIN / 1.5, WIDTH);
  pen.textAlign = "left";
  for (const [index, { word, lines, note, picture }] of set.entries()) {
    const [left, top] = [MARGIN + (index % columns) * span, tops[Math.floor(index / columns)] ?? 0];
    if (picture) await drawPicture(pen, picture, left, top, PICTURE);
    write(word, `44px ${font}`, colours.word, left + indent, top + 42, room);
    [...lines, note ?? ""].forEach((line, row) => {
      const face = row < lines.length ? PLAIN : "italic 25px Atkinson, sans-serif";
      write(line, face, colours.ink, left + indent, top + 42 + LINE * (row + 1), room);
    });
  }
  return new Promise((resolve) => canvas.toBlob((picture) => resolve(picture as Blob)));
}
