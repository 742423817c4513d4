import { t } from "../../lines";
import * as css from "./drawings.module.css";

const SPINES = ["#5b2a2a", "#27483f", "#5a4424", "#233a52", "#43304f", "#1c3a30", "#60391f"];
const SHELF = 225;

function Spines({ row }: { row: number }) {
  const books = [];
  for (let [index, x] = [row * 5, -10]; x < 1600; index++) {
    const [width, height] = [34 + ((index * 7) % 4) * 9, 150 + ((index * 11) % 5) * 12];
    const top = (row + 1) * SHELF - 18 - height;
    books.push(
      <g key={index}>
        <rect x={x} y={top} width={width} height={height} rx="4" fill={SPINES[(index * 3) % SPINES.length]} />
        <path d={`M${x} ${top + 22}h${width}m0 9h-${width}m0 ${height - 55}h${width}`} stroke="#b38f45" />
      </g>,
    );
    x += width + 3;
  }
  return (
    <g stroke-width="3">
      {books}
      <rect y={(row + 1) * SHELF - 18} width="1600" height="18" fill="#3a2414" />
    </g>
  );
}

/** Shelves in lamplight, and the desk on which the book lies. */
export function Library() {
  return (
    <div class={css.library}>
      <svg viewBox="0 0 1600 900" preserveAspectRatio="xMidYMin slice" aria-hidden="true">
        {[0, 1, 2, 3].map((row) => (
          <Spines key={row} row={row} />
        ))}
      </svg>
    </div>
  );
}

export function Quill() {
  return (
    <svg class="quill" viewBox="0 0 40 40" aria-hidden="true">
      <path d="M8 31C8 16 21 3 39 1c-2 6-4 9-9 11l4 1c-3 5-7 7-12 8l4 2c-5 5-11 6-18 8z" fill="#c9483d" />
      <path d="M1 39C9 27 18 17 31 8" fill="none" stroke="#2b1c12" stroke-width="2" stroke-linecap="round" />
    </svg>
  );
}

const SCRAWLS = [
  "M2 16c5-16 9-16 7 0 4-12 8-10 7-2s7 2 9-5c-3 12 5 10 8 1 1 10 6 8 9-7-4 17 4 17 8 7 0 9 7 8 10 0 2 9 9 7 18 3",
  "M2 12c6-8 9 8 13 0s-2-12-1-2 8 8 11 0c2 9 6 8 8 0 3 20-6 14 1 4s9-7 9 0 8 2 10-11c-2 17 5 15 9 8 3 7 9 5 16 2",
];

/** Handwriting that nobody can read, and whose length gives nothing away. */
export function Scrawl({ hand }: { hand: number }) {
  return (
    <svg class="scrawl" viewBox="0 0 80 24" aria-hidden="true">
      <path d={SCRAWLS[hand % SCRAWLS.length]} pathLength="1" />
    </svg>
  );
}

export function Cube({ state = "won" }: { state?: "won" | "due" | "vacant" }) {
  return (
    <svg class={`cube cube-${state}`} viewBox="0 0 22 24" aria-hidden="true">
      <path d="M11 1l10 5.5L11 12 1 6.5z" />
      <path d="M1 6.5L11 12v11L1 17.5z" />
      <path d="M21 6.5L11 12v11l10-5.5z" />
    </svg>
  );
}

/** `due` adds the cube that is about to be taken. */
export function Cubes({ count, goal, due }: { count: number; goal: number; due?: boolean }) {
  return (
    <span class="cubes" role="img" aria-label={t(due ? "cubes_due" : "cubes", { count, goal })}>
      {Array.from({ length: goal }, (_, index) => (
        <Cube key={index} state={index < count ? "won" : due && index === count ? "due" : "vacant"} />
      ))}
    </span>
  );
}

export function Poster() {
  return (
    <svg class={css.flibblePoster} viewBox="0 0 320 180" aria-hidden="true">
      <rect width="320" height="180" fill="#15362c" />
      <circle cx="160" cy="70" r="125" fill="#1f4d3e" />
      <rect y="148" width="320" height="32" fill="#4a2c17" />
      <rect x="30" y="34" width="260" height="132" rx="7" fill="#8a2524" />
      <path d="M160 38C125 22 75 24 39 30v126c36-6 86-8 121 6z" fill="#fbf1d8" />
      <path d="M160 38c35-16 85-14 121-8v126c-36-6-86-8-121 6z" fill="#f1e2bd" />
      <g fill="none" stroke-linecap="round" stroke-width="4" stroke="#bda77a">
        <path d="M54 78h90m-90 13h72m-72 40h88m-88 12h52M176 58h88m-88 13h66" />
        <path d="M54 59h52M54 114h40" stroke="#8f1d21" stroke-width="9" />
      </g>
      <path d={SCRAWLS[0]} transform="translate(174 104)" fill="none" stroke="#8f1d21" stroke-width="2.5" />
      <g transform="translate(250 48) scale(1.75)">
        <path d="M8 31C8 16 21 3 39 1c-2 6-4 9-9 11l4 1c-3 5-7 7-12 8l4 2c-5 5-11 6-18 8z" fill="#f2c14e" />
        <path d="M1 39C9 27 18 17 31 8" fill="none" stroke="#2b1c12" stroke-width="2" />
      </g>
    </svg>
  );
}
