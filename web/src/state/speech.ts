// What players are saying right now, before their sentences land in the talk.
import { signal } from "@preact/signals";

const LAPSE_MS = 4000;

export interface Speech {
  seat: number;
  words: string[];
}

export const speeches = signal<Speech[]>([]);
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
  speeches.value = [...lines.values()];
}
