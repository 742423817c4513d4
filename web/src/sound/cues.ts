import { audioContext } from "./context";

interface Tune {
  /** Semitones above middle C. */
  notes: number[];
  beat: number;
  ring: number;
  wave?: OscillatorType;
}

const TUNES: Record<string, Tune> = {
  heard: { notes: [19], beat: 0.06, ring: 0.1, wave: "sine" },
  miss: { notes: [7, 4], beat: 0.1, ring: 0.14, wave: "sine" },
  slip: { notes: [24, 18], beat: 0.16, ring: 0.4, wave: "sine" },
  join: { notes: [7, 14], beat: 0.08, ring: 0.2 },
  start: { notes: [0, 7, 4, 12, 16], beat: 0.09, ring: 0.25 },
  word: { notes: [16, 21], beat: 0.07, ring: 0.22 },
  reveal: { notes: [-5, -3, -1, 0, 2, 4, 12], beat: 0.055, ring: 0.2 },
  right: { notes: [12, 16, 19, 24], beat: 0.08, ring: 0.3 },
  wrong: { notes: [-2, -3, -8], beat: 0.15, ring: 0.25, wave: "square" },
  token: { notes: [26, 21], beat: 0.05, ring: 0.18, wave: "sine" },
  cube: { notes: [-12, 0, 12, 19], beat: 0.07, ring: 0.22 },
  win: { notes: [7, 12, 16, 19, 16, 21, 19, 24], beat: 0.12, ring: 0.45 },
};

/** Starts a cue's short tune, and gives its length in milliseconds. */
export function playCue(name: string): number {
  const tune = TUNES[name];
  if (!tune) return 0;
  const context = audioContext();
  tune.notes.forEach((note, index) => {
    const start = context.currentTime + index * tune.beat;
    const oscillator = context.createOscillator();
    const envelope = context.createGain();
    oscillator.type = tune.wave ?? "triangle";
    oscillator.frequency.value = 261.63 * 2 ** (note / 12);
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(tune.wave === "square" ? 0.06 : 0.22, start + 0.01);
    envelope.gain.exponentialRampToValueAtTime(0.001, start + tune.ring);
    oscillator.connect(envelope).connect(context.destination);
    oscillator.start(start);
    oscillator.stop(start + tune.ring);
  });
  return 1000 * ((tune.notes.length - 1) * tune.beat + 0.6 * tune.ring);
}
