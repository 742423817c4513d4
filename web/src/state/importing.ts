// What the host says of a list, as docs/protocol.md describes it, and how to ask.
import { request } from "../api";

export interface LeftOut {
  place: string;
  text: string;
  why: string;
  bad: boolean;
}

export interface Kept {
  name: string;
  count: number;
  warning: string | null;
}

export type Wishes = Partial<Record<"game" | "column" | "encoding" | "split" | "skip_bad_rows", string>>;

/** One reading of an unclear list. */
export interface Answer {
  wishes: Wishes;
  game: string;
  cards: number;
  first: string[];
}

export interface Preview extends Kept {
  game: string;
  /** A game's own may have more fields. */
  entries: { text: string }[];
  question: string | null;
  answers: Answer[];
  split: string;
  /** Under the names of their columns. */
  rows: string[][];
  column: string;
  columns: string[];
  proposed: boolean;
  left_out: LeftOut[];
  notes: string[];
}

export async function sendDeck<Reply>(path: string, file: File, wishes: Wishes): Promise<Reply> {
  const body = new FormData();
  body.append("file", file);
  for (const [name, value] of Object.entries(wishes)) body.append(name, value);
  return (await request(path, { method: "POST", body })).json();
}

/** A deck is named after its file, whose ending says how it is read. */
export function renamed(file: File, name: string): File {
  return new File([file], name.replace(/[\\/]/g, " ") + (file.name.match(/\.[a-z]\w{0,7}$/i)?.[0] ?? ".txt"));
}
