import { signal } from "@preact/signals";

/** Browsers keep a page silent until it has been tapped. */
export const soundAllowed = signal(false);

/** Sound had been running, and a call or a locked screen has stopped it. */
export const soundStopped = signal(false);

let context: AudioContext | null = null;
const session = { speaks: false, records: false };

/**
 * An iPhone mutes Web Audio while its silent switch is on, unless it is told that the page plays or records.
 * Either stops its owner's music, so it is told only once there is something to hear.
 */
export function setAudioSession(changes: Partial<typeof session>): void {
  const { speaks, records } = Object.assign(session, changes);
  const { audioSession } = navigator as { audioSession?: { type: string } };
  const type = records ? "play-and-record" : speaks ? "playback" : "auto";
  if (audioSession && audioSession.type !== type) audioSession.type = type;
}

function noteState({ state }: AudioContext): void {
  const running = state === "running";
  soundStopped.value = !running && (soundAllowed.peek() || soundStopped.peek());
  soundAllowed.value = running;
}

export function audioContext(): AudioContext {
  // After a screen lock, iOS leaves a context "interrupted", and only a new one is sure to run.
  if (context && (context.state as string) === "interrupted") {
    context.close();
    context = null;
  }
  if (!context) {
    const made = new AudioContext();
    made.onstatechange = () => made === context && noteState(made);
    context = made;
    noteState(made);
  }
  return context;
}

/** Resolves with whether sound can be played now. */
export function wakeSound(): Promise<boolean> {
  return wake(audioContext(), 400);
}

export async function wake(woken: AudioContext, milliseconds: number): Promise<boolean> {
  if (woken.state !== "running") await Promise.race([woken.resume().catch(() => {}), pause(milliseconds)]);
  return woken.state === "running";
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
