// One tune that the civilization keeps, played on the instruments of each era.

import type { Music, Tune } from "../../contract/shapes";
import type { Board } from "../../generated/gibberers";
import type { View } from "../../view";

const REST = ". ".repeat(32);
const TUNE = `9 . 12 . 14 . 16 14 12 . 9 . 7 . . . 9 . 12 . 16 . 19 16 14 . 12 14 9 . . .
  21 . 19 . 16 . 19 16 14 . 12 . 14 . . . 12 . 14 16 14 . 12 7 9 . . . . . . . ${REST}`;
const DRONE = ". ".repeat(7);

// biome-ignore format: a table
const BY_GENERATION: Music[] = [
  { beat: 0.36, parts: [
    { notes: "-17 . . . . . -17 . -20 . . . . . . .", ring: 0.25, timbre: "drum", volume: 0.7 },
    { notes: `${REST} ${TUNE}`, ring: 0.6, timbre: "flute", volume: 0.4 },
  ] },
  { beat: 0.25, parts: [
    { notes: "-17 . . -12 -17 . -10 . -17 . . -12 -17 -10 -10 .", ring: 0.18, timbre: "drum", volume: 0.7 },
    { notes: "-3 . 4 -3 . 0 . 2 . . -5 .", ring: 0.2, timbre: "marimba", volume: 0.4 },
    { notes: TUNE, ring: 0.45, timbre: "flute", volume: 0.5 },
  ] },
  { beat: 0.24, parts: [
    { notes: `-15+-8 ${DRONE} -17+-10 ${DRONE} -19+-12 ${DRONE} -15+-8 ${DRONE}`, ring: 1.8, timbre: "pad", volume: 0.5 },
    { notes: "-3 4 0 4 -3 4 0 4 -5 2 -1 2 -5 2 -1 2 -7 0 -3 0 -7 0 -3 0 -3 4 0 4 -3 . . .", ring: 0.22, volume: 0.35 },
    { notes: TUNE, ring: 0.7, timbre: "bell", volume: 0.4 },
  ] },
  { beat: 0.19, parts: [
    { notes: "-15 . -20 . -12 . -17 . -15 . -20 . -19 . -17 -16", ring: 0.2, timbre: "horn", volume: 0.6 },
    { notes: ". 0+4 . 0+4 . 0+7 . 0+7", ring: 0.08, volume: 0.35 },
    { notes: "12 7 7 7", ring: 0.03, timbre: "tick", volume: 0.5 },
    { notes: TUNE, ring: 0.26, timbre: "horn", volume: 0.45 },
  ] },
  { beat: 0.22, parts: [
    { notes: "-20 . -5 . -20 -20 -5 .", ring: 0.12, timbre: "drum", volume: 0.7 },
    { notes: ". 14", ring: 0.03, timbre: "tick", volume: 0.6 },
    { notes: "-15 . . -15 . . -12 . -19 . . -19 . . -17 .", ring: 0.22, timbre: "buzz", volume: 0.5 },
    { notes: TUNE, ring: 0.3, timbre: "marimba", volume: 0.6 },
  ] },
  { beat: 0.2, parts: [
    { notes: `-15+-3+4 ${DRONE} ${DRONE} . -19+-3+0 ${DRONE} ${DRONE} .`, ring: 3, timbre: "pad", volume: 0.45 },
    { notes: "9 16 21 23 28 21 16", ring: 0.12, timbre: "soft", volume: 0.22 },
    { notes: TUNE, ring: 0.9, timbre: "bell", volume: 0.35 },
  ] },
];

/** While the table talks, only a pulse is left. */
const THINKING: Music = {
  beat: 0.45,
  parts: [
    { notes: "-17 . . . -17 -20 . .", ring: 0.2, timbre: "drum", volume: 0.45 },
    { notes: ". . 9 . . . . . . 12 . . . . 7 . . . .", ring: 0.3, timbre: "marimba", volume: 0.25 },
  ],
};

export function music({ phase, board }: View<Board>): Music | null {
  return phase === "enlighten" ? THINKING : (BY_GENERATION[board.generation] ?? null);
}

export const cues: Record<string, Tune> = {
  start: { notes: "-3+-15 . 4 2 4+9+-8", beat: 0.13, ring: 0.5, timbre: "horn" },
  word: { notes: "9 16", beat: 0.08, ring: 0.25, timbre: "marimba" },
  right: { notes: "4 9 13 16+9 . 16+21+13", beat: 0.09, ring: 0.4, timbre: "horn" },
  wrong: { notes: "-5 . -12", beat: 0.1, ring: 0.3, timbre: "drum" },
  token: { notes: "28 33", beat: 0.06, ring: 0.3, timbre: "bell", volume: 0.6 },
  reveal: { notes: "-3 0 2 4 7 9+16", beat: 0.06, ring: 0.3, timbre: "marimba" },
  win: { notes: "9 12 14 16 14 16 21+16+13+-3", beat: 0.14, ring: 0.6, timbre: "horn" },
};
