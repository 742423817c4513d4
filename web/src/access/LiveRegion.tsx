import { signal } from "@preact/signals";
import { onChange } from "../changes";
import { sheets } from "../state/sheets";

// A move's view and its lines arrive one after the other, and make one announcement.
const SETTLE_MS = 150;
// Orca hears a live region only once it has been there a moment.
const NEW_REGION_MS = 300;
// A reader may not yet have fetched the ones before the latest.
const MOST_KEPT = 5;

const announced = signal<{ number: number; words: string; layer?: string }[]>([]);
let waiting: string[] = [];
let count = 0;
let timer = 0;

/** Tells a screen reader, after whatever it is already to be told. Never pass a secret. */
export function announce(words: string): void {
  if (!words.trim()) return;
  waiting.push(words);
  timer ||= setTimeout(flush, SETTLE_MS);
}

/** A reader pauses only at punctuation. */
function andThen(before: string, next: string): string {
  return `${before}${/[.?!:,…]["”]?$/.test(before) ? "" : "."} ${next}`;
}

function flush(): void {
  const layer = sheets.value[sheets.value.length - 1];
  const latest = waiting.length ? [{ number: ++count, words: waiting.reduce(andThen), layer }] : [];
  announced.value = [...announced.value, ...latest].slice(-MOST_KEPT);
  waiting = [];
  timer = 0;
}

// A region that a sheet uncovers is read out afresh, so it must hold nothing old.
onChange(sheets, () => {
  announced.value = [];
  clearTimeout(timer);
  timer = setTimeout(flush, NEW_REGION_MS);
});

/** Each sheet has its own, since a screen reader hears nothing from under one. */
export function LiveRegion({ layer }: { layer?: string }) {
  return (
    <div class="unseen" aria-live="polite" aria-relevant="additions">
      {announced.value.map((one) => one.layer === layer && <p key={one.number}>{one.words}</p>)}
    </div>
  );
}
