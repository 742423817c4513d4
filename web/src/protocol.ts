// The host's messages, as docs/protocol.md describes them.
import type { FlibbleBoard, GibberersBoard } from "./boards";

export const TABLE = 0;

export interface Word {
  spelling: string;
  sounds: string;
}

export type Text = (string | Word)[];
export type Voice = "host" | "mentor" | "flat";

export interface Line {
  text: Text;
  voice: Voice;
  rate: number;
  cue?: string;
  /** Seconds of quiet after it. */
  pause?: number;
  private?: boolean;
}

export interface Choice {
  value: string;
  label: Text;
  picture: string;
  code: string;
}

export interface Offer {
  id: string;
  kind: string;
  about: string;
  seat: number;
  label: Text;
  takes: "nothing" | "choice" | "word" | "letters" | "sounds" | "name" | "english" | "sentence";
  choices: Choice[];
  letters: string;
  current: string;
  confirm: Text | null;
  secret: boolean;
  aside: boolean;
}

export interface Seat {
  seat: number;
  name: string;
  picture: string;
  bot: boolean;
  away: boolean;
  phone: boolean;
  connected: boolean;
  playing: boolean;
}

export interface Room {
  code: string;
  urls: string[];
  secure_urls: string[];
  listening: boolean;
  listening_help: string;
  speaking: boolean;
  microphones: number;
}

interface Common {
  room: Room;
  role: "table" | "player" | "passed" | "watcher";
  seat: number | null;
  owner: number | null;
  seats: Seat[];
  settings: Record<string, string>;
  paused: boolean;
  phase: string;
  stage: string;
  prompt: Text;
  secrets: Text[];
  waiting: number[];
  offers: Offer[];
  timer: { seconds: number; running: boolean } | null;
  record: string | null;
  table_cards: number;
}

export type FlibbleView = Common & { game: "flibble" | "open_flibble"; board: FlibbleBoard };
export type GibberersView = Common & { game: "gibberers"; board: GibberersBoard };
export type View = FlibbleView | GibberersView | (Common & { game: null; board: null });

export type Reply = { ok: true; room?: string; token?: string } | { ok: false; error: Text };

export function plain(text: Text): string {
  return text.map((part) => (typeof part === "string" ? part : part.spelling)).join("");
}

export function textOfLines(lines: Line[]): Text {
  const ended = (text: Text) => [...text, /[.?!:]$/.test(plain(text)) ? " " : ". "];
  return ([] as Text).concat(...lines.filter(({ text }) => text.length).map(({ text }) => ended(text)));
}

/** Stays the same from view to view, which an offer's id does not. */
export function keyOf(offer: Offer): string {
  return `${offer.seat}/${offer.kind}/${offer.about}`;
}
