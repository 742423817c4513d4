// The boards of games/flibble/board.py and games/gibberers/board.py.
import type { Word } from "./protocol";

export interface Guess {
  seat: number;
  number: number;
}

export interface Standing {
  seat: number;
  name: string;
  cubes: number;
  score: number | null;
  top: boolean;
  disqualified: boolean;
}

export interface ShownWord {
  author: number;
  word: Word;
  number: number | null;
  guesses: Guess[];
  written_by: string;
}

export interface Hand {
  cards: string[];
  rack: string;
  picked: string | null;
  word: Word | null;
  warned: Word | null;
  number: number | null;
  guesses: Guess[];
  locked: boolean;
}

export interface Coinage {
  round: number;
  author: string;
  word: Word;
  definition: string;
  matched: number;
  disqualified: boolean;
}

export interface FlibbleBoard {
  round: number;
  goal: number;
  standings: Standing[];
  definitions: string[];
  words: ShownWord[];
  spotlight: number | null;
  rack: string;
  hand: Hand | null;
  winners: number[];
  coinages: Coinage[];
}

export type Icon = "daily" | "concept" | "military" | "science" | "wonder";

export interface Entry {
  meanings: string[];
  icons: Icon[];
  picture: string;
}

export interface Term {
  word: Word;
  meanings: string[];
  origin: "basic" | "lesson" | "support" | "inspiration" | "bonus";
  generation: number;
  picture: string;
}

export interface Talk {
  kind: "sentence" | "right" | "wrong" | "nudge";
  seat: number;
  words: string[];
  answer: string;
  /** While its words are only a guess, the `about` of the offer that mends it. Otherwise 0. */
  doubt: number;
}

export interface Coining {
  origin: Term["origin"];
  seat: number;
  meanings: string[] | null;
  picture: string;
  draft: Word | null;
  confused_with: string;
  safer: Word | null;
}

export interface Lesson {
  generation: number;
  mentor: string;
  word: Word;
  entry: Entry;
  success: boolean;
  sentences: string[][];
  slips: number;
}

export interface GibberersBoard {
  civilization: string;
  generation: number;
  round: number;
  schedule: number[];
  mentor: number;
  seats: number[];
  bots: number[];
  tokens: number;
  gestures: boolean;
  dictionary: Term[];
  names: string[];
  development: { icon: Icon; flipped: boolean }[];
  score: number;
  level: number;
  levels: number[];
  open_card: boolean;
  cards: { generation: number; entries: Entry[] }[];
  entry: Entry | null;
  word: Word | null;
  support: Word | null;
  support_meaning: string;
  coining: Coining | null;
  talk: Talk[];
  answer: { seat: number; text: string; alternatives: string[]; confirmed: boolean } | null;
  proposal: { what: string; agreed: number[] } | null;
  hints: string[];
  pointed: { meaning: string; picture: string } | null;
  slips: number;
  success: boolean | null;
  results: boolean[];
  lessons: Lesson[];
  great_words: { word: Word; meaning: string; taught: string[]; note: string }[];
}
