import "./Picture.css";

/** The names of the drawings that build.mjs copied. */
declare const PICTURES: string;

const drawn = new Set(PICTURES.split(" "));
const EMOJI = /\p{RI}{2}|.(?:[\uFE0F\u20E3\u{1F3FB}-\u{1F3FF}\u{E0020}-\u{E007F}]|\u200D.)*/gu;
/** For one, two and three emoji: the left, top and size of each, in a square of 1. */
// biome-ignore format: a table
const LAYOUTS: [number, number, number][][] = [
  [[0, 0, 1]],
  [[-0.04, -0.04, 0.82], [0.42, 0.42, 0.6]],
  [[0.11, -0.06, 0.78], [-0.04, 0.48, 0.54], [0.5, 0.48, 0.54]],
];

/** Where an emoji's drawing is, if there is one. */
function addressOf(emoji: string): string | null {
  const name = [...emoji.replace(/\uFE0F/g, "")]
    .map((character) => character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0"))
    .join("-");
  return drawn.has(name) ? `/static/pictures/${name}.svg` : null;
}

/** The drawings that make up a picture, or none if one of them is missing. */
export function partsOf(picture: string): { address: string; x: number; y: number; size: number }[] {
  const addresses = (picture.match(EMOJI) ?? []).map(addressOf);
  if (addresses.includes(null)) return [];
  const layout = LAYOUTS[addresses.length - 1] ?? [];
  return layout.map(([x, y, size], index) => ({ address: addresses[index] as string, x, y, size }));
}

/** Up to three emoji as one drawing, or in the system's font if there is none. Its label is always beside it. */
export function Picture({ of }: { of: string }) {
  if (!of) return null;
  const parts = partsOf(of);
  if (parts.length === 1) return <img class="picture" src={parts[0]?.address} alt="" draggable={false} />;
  return parts.length ? (
    <svg class="picture" viewBox="0 0 1 1" aria-hidden="true">
      {parts.map(({ address, x, y, size }, index) => (
        <image key={index} href={address} x={x} y={y} width={size} height={size} />
      ))}
    </svg>
  ) : (
    <span class="picture" aria-hidden="true">
      {of}
    </span>
  );
}
