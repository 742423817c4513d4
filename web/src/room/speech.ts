// What players are saying right now, before their sentences land in the talk.
import { Cell } from "../cell";

const LAPSE_MS = 4000;

export interface Speech {
  seat: number;
  words: string[];
}

export const speeches = new Cell<Speech[]>([]);
const lapsing = new Map<number, ReturnType<typeof setTimeout>>();

/** With no words, the seat's line goes. A line that grows keeps its place. */
export function showSpeech({ seat, words }: Speech): void {
  clearTimeout(lapsing.get(seat));
  const lines = new Map(speeches.value.map((speech) => [speech.seat, speech]));
  if (words.length) {
    lines.set(seat, { seat, words });
    lapsing.set(
      seat,
      setTimeout(() => showSpeech({ seat, words: [] }), LAPSE_MS),
    );
  } else if (!lines.delete(seat)) return;
  speeches.set([...lines.values()]);
}
