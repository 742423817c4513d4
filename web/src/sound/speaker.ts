// Plays lines one after another, and says which one to caption.
import { signal } from "@preact/signals";
import { preferences } from "../access/preferences";
import { post } from "../api";
import { onChange } from "../changes";
import { claim, holder, interrupted, online, tell, view } from "../room/connection";
import { type Line, plain, type Text } from "../view";
import { audioContext, pause, soundAllowed, wakeSound } from "./context";
import { playCue } from "./cues";

// When play outruns the voice, it skips to the latest news. The transcript keeps every line.
const MOST_LETTERS_WAITING = 160;
const FETCHED_AHEAD = 2;
const FETCH_MS = 8000;
const READING_MS_PER_LETTER = 55;
const AT_THE_EAR = 0.35;

interface Item {
  line: Line;
  /** The lines that arrived together, or null for one that this page asked for. */
  batch: Line[] | null;
  stage?: string;
  quiet?: boolean;
  sound?: Promise<AudioBuffer | null>;
}

export const caption = signal<Line | null>(null);
export const voiceFailed = signal(false);
/** The words that are sounding. The host needs them to tell its own voice from a player's. */
export const playing = signal("");
/** True from the first line that waits until the last has ended. */
export const reciting = signal(false);
const report = () => tell("playing", playing.value ? { on: true, text: playing.value } : { on: false });
onChange(playing, report);
onChange(online, () => playing.value && report());

let waiting: Item[] = [];
let current: { item: Item; stop: () => void } | null = null;

export function play(lines: Line[]): void {
  const stage = view.value?.stage;
  const isKept = (item: Item) => !item.batch || item.stage === stage;
  if (current && !isKept(current.item)) current.stop();
  waiting = waiting.filter(isKept);
  const backlog = () => waiting.filter(({ batch }) => batch && batch !== current?.item.batch);
  while (backlog().reduce((sum, { line }) => sum + plain(line.text).length, 0) > MOST_LETTERS_WAITING) {
    const oldest = backlog()[0]?.batch;
    waiting = waiting.filter(({ batch }) => batch !== oldest);
  }
  waiting.push(...lines.map((line) => ({ line, batch: lines, stage })));
  drain();
}

onChange(holder, () => {
  hush();
  caption.value = null;
});

onChange(interrupted, hush);

/** Says something that the player asked for, ahead of everything else. */
export function sayNow(text: Text, { voice = "host", quiet = false } = {}): void {
  const item = { line: { text, voice, rate: 1 }, batch: null, quiet };
  waiting = [item, ...waiting.filter((other) => other.batch)];
  current?.stop();
  drain();
}

export function hush(): void {
  waiting = [];
  current?.stop();
}

/** A line for everyone is played by one page in each home. The others only caption it. */
function isForAnotherPage({ line, batch }: Item): boolean {
  const shown = view.value;
  const hasTheShow = shown && (shown.role !== "player" || shown.room.alone);
  return Boolean(batch && !line.private && hasTheShow && !shown.room.voice);
}

async function drain(): Promise<void> {
  if (soundAllowed.value)
    for (const item of waiting.slice(0, FETCHED_AHEAD)) isForAnotherPage(item) || fetchSound(item);
  if (current) return;
  const item = waiting.shift();
  reciting.value = Boolean(item);
  if (!item) {
    playing.value = "";
    return;
  }
  const stopped = new Promise<void>((stop) => {
    current = { item, stop };
  });
  await perform(item, stopped);
  current = null;
  drain();
}

async function perform(item: Item, stopped: Promise<void>): Promise<void> {
  let live = true;
  stopped.then(() => {
    live = false;
  });
  const until = <Value>(done: Promise<Value>) => Promise.race([done, stopped]);
  const words = plain(item.line.text);
  const audible = item.batch ? soundAllowed.value && !isForAnotherPage(item) : await wakeSound();
  // A cue alone is no speech, and whoever is talking should still be heard over it.
  if (audible && words) playing.value = words;
  if (audible && live && item.line.cue) await until(pause(playCue(item.line.cue)));
  if (live && words && item.batch) caption.value = item.line;
  const sound = audible && live && (await until(fetchSound(item)));
  if (!live) return;
  if (words) playing.value = sound ? words : "";
  if (!sound) return until(pause(words && item.batch ? 600 + words.length * READING_MS_PER_LETTER : 0));
  const context = audioContext();
  const source = context.createBufferSource();
  const volume = context.createGain();
  source.buffer = sound;
  volume.gain.value = item.quiet ? AT_THE_EAR : 1;
  source.connect(volume).connect(context.destination);
  source.start();
  const ended = new Promise((resolve) => source.addEventListener("ended", resolve));
  // A context that is suspended in mid-line never reports the end.
  await until(Promise.race([ended, pause(1000 * sound.duration + 1500)]));
  source.stop();
  if (item.line.pause) await until(pause(1000 * item.line.pause));
}

function fetchSound(item: Item): Promise<AudioBuffer | null> {
  item.sound ??= plain(item.line.text).trim() ? synthesize(item.line) : Promise.resolve(null);
  return item.sound;
}

async function synthesize({ text, voice, rate }: Line): Promise<AudioBuffer | null> {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), FETCH_MS);
  const body = {
    text,
    voice,
    token: claim.value.token,
    rate: Math.min(2, Math.max(0.5, rate * preferences.value.rate)),
  };
  try {
    const response = await post("speech", body, patience.signal);
    const sound = await audioContext().decodeAudioData(await response.arrayBuffer());
    voiceFailed.value = false;
    return sound;
  } catch {
    voiceFailed.value = true;
    return null;
  }
}
