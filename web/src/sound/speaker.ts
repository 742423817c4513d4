// Plays lines one after another, and says which one to caption.

import { signal } from "@preact/signals";
import { post } from "../api";
import { onChange } from "../changes";
import { claim, holder, interrupted, online, tell, view } from "../state/connection";
import { hasPassed, type Occasion, occasionNow } from "../state/passing";
import { preferences } from "../state/preferences";
import { type Line, plain, type Text } from "../view";
import { audioContext, pause, setAudioSession, soundAllowed, wakeSound } from "./context";
import { playCue } from "./cues";
import { loudspeaker } from "./volume";

// When play outruns the voice, it skips to the latest news. The transcript keeps every line.
const MOST_LETTERS_WAITING = 160;
const FETCH_MS = 8000;
const READING_MS_PER_LETTER = 55;
const AT_THE_EAR = 0.35;
// A sound that is started at once begins a little late, and the next would then overlap it.
const LEAD_SECONDS = 0.01;

interface Item {
  line: Line;
  /** The lines that arrived together, or null for one that this page asked for. */
  batch: Line[] | null;
  occasion: Occasion;
  quiet?: boolean;
  opening?: Promise<Piece | null>;
}

/** The host sends a line a piece at a time, so that it can begin at once. */
interface Piece {
  sound: AudioBuffer;
  /** Fetches the one that follows, if there is one. */
  next: (() => Promise<Piece | null>) | null;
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

let captioned: Item | null = null;

/** A line that must be heard out is still not written over a screen that has moved on. */
function showCaption(item: Item | null): void {
  captioned = item && !hasPassed(item.line, item.occasion) ? item : null;
  caption.value = captioned?.line ?? null;
}

function mayBeDropped({ line, batch }: Item): boolean {
  return Boolean(batch) && line.until !== "said";
}

function isStale(item: Item): boolean {
  return mayBeDropped(item) && hasPassed(item.line, item.occasion);
}

export function play(lines: Line[], occasion = occasionNow()): void {
  const backlog = () => waiting.filter((item) => mayBeDropped(item) && item.batch !== current?.item.batch);
  while (backlog().reduce((sum, { line }) => sum + plain(line.text).length, 0) > MOST_LETTERS_WAITING) {
    const oldest = backlog()[0]?.batch;
    waiting = waiting.filter((item) => item.batch !== oldest || !mayBeDropped(item));
  }
  waiting.push(...lines.map((line) => ({ line, batch: lines, occasion })).filter((item) => !isStale(item)));
  drain();
}

onChange(view, () => {
  waiting = waiting.filter((item) => !isStale(item));
  if (current && isStale(current.item)) current.stop();
  if (captioned && hasPassed(captioned.line, captioned.occasion)) showCaption(null);
});

onChange(holder, () => {
  hush();
  showCaption(null);
});

onChange(interrupted, hush);

/** Says something that the player asked for, ahead of everything else. */
export function sayNow(text: Text, { voice = "host", quiet = false } = {}): void {
  const item = { line: { text, voice, rate: 1 }, batch: null, occasion: occasionNow(), quiet };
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
  if (audible) {
    setAudioSession({ speaks: true });
    fetchOpening(item);
  }
  // A cue alone is no speech, and whoever is talking should still be heard over it.
  if (audible && words) playing.value = words;
  if (audible && live && item.line.cue) await until(pause(playCue(item.line.cue)));
  if (live && words && item.batch) showCaption(item);
  let piece = audible && live && (await until(fetchOpening(item)));
  if (!live) return;
  if (words) playing.value = piece ? words : "";
  if (!piece) return until(pause(words && item.batch ? 600 + words.length * READING_MS_PER_LETTER : 0));
  const context = audioContext();
  const volume = context.createGain();
  volume.gain.value = item.quiet ? AT_THE_EAR : 1;
  volume.connect(loudspeaker());
  let [ends, ended] = [0, Promise.resolve<unknown>(null)];
  while (piece && live) {
    const earlier = ended;
    const starts = Math.max(ends, context.currentTime + LEAD_SECONDS);
    ends = starts + piece.sound.duration;
    ended = playAt(starts, piece.sound, volume, stopped);
    // Only now, so that the next line never holds up this one.
    const [following] = waiting;
    if (!piece.next && following && !isForAnotherPage(following)) fetchOpening(following);
    // One piece is fetched while the one before it plays, and no more: the line may be cut short.
    await until(earlier);
    piece = live && piece.next ? await until(piece.next()) : undefined;
  }
  await until(ended);
  if (item.line.pause) await until(pause(1000 * item.line.pause));
}

/** Resolves when it has ended. */
function playAt(
  time: number,
  sound: AudioBuffer,
  output: AudioNode,
  stopped: Promise<void>,
): Promise<unknown> {
  const source = output.context.createBufferSource();
  source.buffer = sound;
  source.connect(output);
  source.start(time);
  stopped.then(() => source.stop());
  const ended = new Promise((resolve) => source.addEventListener("ended", resolve));
  // A context that is suspended in mid-line never reports the end.
  const overdue = pause(1000 * (time - output.context.currentTime + sound.duration) + 1500);
  return Promise.race([ended, overdue.then(() => source.stop())]);
}

function fetchOpening(item: Item): Promise<Piece | null> {
  const { text, voice } = item.line;
  const rate = Math.min(2, Math.max(0.5, item.line.rate * preferences.value.rate));
  item.opening ??= plain(text).trim() ? fetchPiece({ text, voice, rate }, 0) : Promise.resolve(null);
  return item.opening;
}

async function fetchPiece(line: Pick<Line, "text" | "voice" | "rate">, piece: number): Promise<Piece | null> {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), FETCH_MS);
  try {
    const response = await post("speech", { ...line, piece, token: claim.value.token }, patience.signal);
    const sound = await audioContext().decodeAudioData(await response.arrayBuffer());
    voiceFailed.value = false;
    return { sound, next: response.headers.has("Gibble-More") ? () => fetchPiece(line, piece + 1) : null };
  } catch {
    voiceFailed.value = true;
    return null;
  }
}
