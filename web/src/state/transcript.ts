import { computed, signal } from "@preact/signals";
import { onChange } from "../changes";
import { recall, remember } from "../storage";
import type { Line } from "../view";
import { type Text, textOfLines } from "../view";
import { claim, holder, said, view } from "./connection";
import { hasPassed, type Occasion, occasionNow } from "./passing";

const MOST_KEPT = 100;

/** The lines that came together. `holder` is the seat that a secret one was said to. */
interface Entry {
  number: number;
  room: string;
  text: Text;
  secret: boolean;
  holder: number | null;
}

const entries = signal<Entry[]>([]);

function isOurs(entry: Entry): boolean {
  return entry.room === claim.value.room && (!entry.secret || entry.holder === holder.value);
}

/** What the host has said, newest first. It outlives reloading. */
export const transcript = computed(() => entries.value.filter(isOurs));

const latest = signal<{ lines: Line[]; occasion: Occasion; holder: number | null } | null>(null);

/** Those of the last lines that are still about what is on the screen. */
export function currentLines(): Line[] {
  const told = latest.value;
  return told?.holder === holder.value ? told.lines.filter((line) => !hasPassed(line, told.occasion)) : [];
}

function keep(kept: Entry[]): void {
  entries.value = kept.slice(0, MOST_KEPT);
  // What a shared device tells one seat must not be found on it later.
  const stored = entries.value.filter(({ secret }) => !secret || view.value?.role === "player");
  remember("sessionStorage", "said", stored);
}

export function keepTranscript(): void {
  entries.value = recall("sessionStorage", "said", []);
  onChange(said, (lines) => {
    const text = textOfLines(lines);
    const number = (entries.value[0]?.number ?? 0) + 1;
    const secret = lines.some((line) => line.private);
    const room = view.value?.room.code ?? "";
    if (!text.length) return;
    keep([{ number, room, text, secret, holder: holder.value }, ...entries.value]);
    latest.value = { lines, occasion: occasionNow(), holder: holder.value };
  });
  onChange(holder, (seat) => {
    entries.value = entries.value.filter((entry) => !entry.secret || entry.holder === seat);
  });
}
