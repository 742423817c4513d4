// Streams this page's microphone to the host, while it is open, held or taking an offer's value.
import { signal } from "@preact/signals";
import { onChange } from "../changes";
import { t } from "../lines";
import { heard, online, refusal, tell, view } from "../state/connection";
import { audioContext, setAudioSession, wake } from "./context";

// People let go of the button while the last syllable is still on its way.
const TAIL_MS = 350;
const DICTATION_MS = 15000;
// Kept ready between presses, since starting a device clips the first word.
const READY_MS = 60000;
const WAKING_MS = 5000;

export interface Microphone {
  open: boolean;
  held: boolean;
  /** The id of the offer whose value is said next. */
  offer: string | null;
}

export const microphone = signal<Microphone>({ open: false, held: false, offer: null });
/** The last try at opening it failed. */
export const microphoneRefused = signal(false);
/** From 0 to 1. */
export const level = signal(0);

let device: Promise<(() => void) | null> | null = null;
let reported = "";
let releasing = 0;
let lettingGo = 0;
let dictating = 0;

export function microphonePossible(): boolean {
  return Boolean(navigator.mediaDevices && window.AudioWorkletNode);
}

export function isLive({ open, held, offer }: Microphone): boolean {
  return open || held || offer !== null;
}

export function setOpen(open: boolean): void {
  change(open ? { open } : { open, held: false, offer: null });
  if (!open) release();
}

export function setHeld(held: boolean): void {
  clearTimeout(lettingGo);
  if (held) change({ held });
  else lettingGo = setTimeout(() => change({ held }), TAIL_MS);
}

export function dictate(offer: string | null): void {
  clearTimeout(dictating);
  if (offer) dictating = setTimeout(() => dictate(null), DICTATION_MS);
  change({ offer });
}

async function change(changes: Partial<Microphone>): Promise<void> {
  microphone.value = { ...microphone.value, ...changes };
  clearTimeout(releasing);
  if (isLive(microphone.value)) {
    device ??= acquire();
    microphoneRefused.value = !(await device);
    if (microphoneRefused.value) {
      release();
      microphone.value = { open: false, held: false, offer: null };
    }
  } else releasing = setTimeout(release, READY_MS);
  report();
}

function report(): void {
  const { offer } = microphone.value;
  const on = isLive(microphone.value);
  const message = offer ? { on, offer } : { on };
  if (JSON.stringify(message) !== reported) tell("microphone", message);
  reported = JSON.stringify(message);
  if (!on) level.value = 0;
}

function release(): void {
  device?.then((stop) => stop?.());
  device = null;
  setAudioSession({ records: false });
}

function restart(): void {
  release();
  change({});
}

const withWorklet = new WeakSet<AudioContext>();

async function acquire(): Promise<(() => void) | null> {
  let stream: MediaStream | undefined;
  const stop = () => {
    for (const track of stream?.getTracks() ?? []) track.stop();
  };
  try {
    // Noise suppression is tuned for ears, and smears the consonants that the listener needs.
    const audio = { channelCount: 1, echoCancellation: true, noiseSuppression: false };
    setAudioSession({ records: true });
    stream = await navigator.mediaDevices.getUserMedia({ audio });
    const context = audioContext();
    if (!(await wake(context, WAKING_MS))) throw new DOMException("", "InvalidStateError");
    if (!withWorklet.has(context)) await context.audioWorklet.addModule("/static/capture.js");
    withWorklet.add(context);
    const source = context.createMediaStreamSource(stream);
    const capture = new AudioWorkletNode(context, "capture", {
      channelCount: 1,
      channelCountMode: "explicit",
    });
    capture.port.onmessage = (event) => send(event.data);
    source.connect(capture).connect(context.destination);
    for (const track of stream.getTracks()) track.onended = restart;
    // A call or a locked screen stops the context, and with it the capture.
    const revive = () => context.state !== "running" && !document.hidden && restart();
    context.addEventListener("statechange", revive);
    document.addEventListener("visibilitychange", revive);
    return () => {
      context.removeEventListener("statechange", revive);
      document.removeEventListener("visibilitychange", revive);
      stop();
      source.disconnect();
      capture.disconnect();
      capture.port.close();
    };
  } catch (failure) {
    stop();
    const troubles: Record<string, string> = {
      NotAllowedError: "microphone_denied",
      InvalidStateError: "microphone_interrupted",
      NotReadableError: "microphone_busy",
    };
    refusal.value = [t(troubles[(failure as Error).name] ?? "microphone_missing")];
    return null;
  }
}

function send(chunk: ArrayBuffer): void {
  if (!isLive(microphone.value)) return;
  tell("audio", chunk);
  const peak = new Int16Array(chunk).reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  level.value = Math.sqrt(peak / 32768);
}

onChange(online, (on) => {
  reported = "";
  if (on && isLive(microphone.value)) report();
});

onChange(view, (shown) => {
  const { offer } = microphone.value;
  if (offer && !shown?.offers.some(({ id }) => id === offer)) dictate(null);
});

onChange(heard, () => dictate(null));

document.addEventListener("visibilitychange", () => {
  if (document.hidden) setHeld(false);
});
