// A reading room: a typewriter's bell, a rubber stamp, and a harpsichord next door.
import type { Music, Tune } from "../../contract/shapes";

export const CUES: Record<string, Tune> = {
  start: { notes: "2 7 11 14 19+11+7", beat: 0.1, ring: 0.35 },
  word: { notes: "31", beat: 0.05, ring: 0.35, timbre: "bell", volume: 0.6 },
  guess: { notes: "-5 0", beat: 0.07, ring: 0.08, timbre: "marimba" },
  right: { notes: "7+11 11+14 14+19+23", beat: 0.07, ring: 0.25 },
  wrong: { notes: "-14 -19", beat: 0.14, ring: 0.2, timbre: "horn" },
  slip: { notes: "-14 -14 -14", beat: 0.17, ring: 0.1, timbre: "drum" },
  cube: { notes: "7 11 14 19+26", beat: 0.07, ring: 0.4, timbre: "bell" },
  win: { notes: "7 7 7 11+7 . 7 11+14 . 19+14+11+7", beat: 0.13, ring: 0.45, timbre: "horn" },
};

/** Before the truth, where the host has read every guess and the table can be kept waiting. */
export const DRUM_ROLL: Tune = {
  notes: `${"-12 -13 ".repeat(4)}-10 -10 -8 -8 . 0+-17`,
  beat: 0.055,
  ring: 0.09,
  timbre: "drum",
  volume: 0.6,
};

export const MINUET: Music = {
  beat: 0.24,
  parts: [
    { notes: "-17 . -10 . -13 . -12 . -8 . -5 . -10 . -6 . -3 . -5 . -10 . -17 .", ring: 0.3, volume: 0.8 },
    {
      notes: `11 . 14 11 7 . 12 . 16 14 12 11 9 . 6 7 9 14 11 . 7 . . .
              19 . 18 19 14 . 16 . 12 14 16 19 18 16 14 12 11 9 7 . . . . .
              . . . . . . . . . . . . . . . . . . . . . . . .`,
      ring: 0.22,
      volume: 0.55,
    },
  ],
};

export const PONDERING: Music = {
  beat: 0.3,
  parts: [
    { notes: "-20 . -13 . -17 . -13 . -15 . -8 . -13 . -9 .", ring: 0.18, volume: 0.8 },
    { notes: "0 . -2 .", ring: 0.03, timbre: "tick", volume: 0.5 },
    { notes: `. 4 7 11 . . 10 11 . 12 9 . 11 . . . ${". ".repeat(32)}`, ring: 0.2, volume: 0.5 },
  ],
};
