// What the host says of a list, as docs/protocol.md describes it, and how to ask.
import { request } from "../api";
import type { Icon } from "../boards";

export interface Proposal {
  text: string;
  generation: number;
  meanings: string[];
  icons: Icon[];
  picture: string;
  explained: "well" | "roughly" | "no";
}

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

export interface Preview extends Kept {
  game: string;
  /** Those of a Flibble deck have only their text. */
  entries: Proposal[];
  column: string;
  columns: string[];
  proposed: boolean;
  left_out: LeftOut[];
  notes: string[];
}

export type Wishes = Partial<Record<"game" | "column" | "encoding" | "skip_bad_rows", string>>;

export async function sendDeck<Reply>(path: string, file: File, wishes: Wishes): Promise<Reply> {
  const body = new FormData();
  body.append("file", file);
  for (const [name, value] of Object.entries(wishes)) body.append(name, value);
  return (await request(path, { method: "POST", body })).json();
}

/** The teacher's adjustments go to the host as a list like any other. */
export function fileOf(words: Proposal[]): File {
  const rows = words.map(({ meanings, generation, icons, picture }) => ({
    word: meanings.join(" / "),
    generation,
    icons,
    picture,
  }));
  return new File([JSON.stringify(rows)], "words.json");
}

/** A deck is named after its file, whose ending says how it is read. */
export function renamed(file: File, name: string): File {
  return new File([file], name.replace(/[\\/]/g, " ") + (file.name.match(/\.\w+$/)?.[0] ?? ".txt"));
}
