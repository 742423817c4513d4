// Every sound but speech is made here, from oscillators.

import sounds from "../../gibble_web/sounds.json";
import type { TimbreName, Tune } from "../contract/shapes";
import { loudspeaker } from "./volume";

const MIDDLE_C = 261.63;
const SILENCE = 0.0001;

/** Each partial is a wave, a multiple of the pitch, and a loudness. `drop` is the pitch's fall while it rings. */
interface Timbre {
  partials: [OscillatorType, number, number][];
  attack?: number;
  drop?: number;
}

function shared(name: keyof typeof sounds.timbres): Timbre {
  return { partials: sounds.timbres[name] as Timbre["partials"] };
}

// biome-ignore format: a table
const TIMBRES = {
  soft: shared("soft"),
  pluck: shared("pluck"),
  marimba: shared("marimba"),
  buzz: shared("buzz"),
  bell: { partials: [["sine", 1, 0.8], ["sine", 2.76, 0.25], ["sine", 5.4, 0.08]] },
  flute: { partials: [["sine", 1, 0.9], ["triangle", 2, 0.12]], attack: 0.06 },
  pad: { partials: [["triangle", 1, 0.5], ["triangle", 1.005, 0.5]], attack: 0.3 },
  horn: { partials: [["sawtooth", 1, 0.2], ["triangle", 1, 0.6]], attack: 0.04 },
  drum: { partials: [["sine", 1, 1.6]], drop: 0.3 },
  tick: { partials: [["square", 7.1, 0.08], ["square", 9.7, 0.08]], attack: 0.002 },
} satisfies Record<TimbreName, Timbre>;

/** The notes that sound on each beat. */
export function beatsOf({ notes }: Pick<Tune, "notes">): number[][] {
  return notes
    .trim()
    .split(/\s+/)
    .map((beat) => (beat === "." ? [] : beat.split("+").map(Number)));
}

/** Sounds one note at a time on the context's clock. */
export function strike(
  note: number,
  tune: Omit<Tune, "notes" | "beat">,
  at: number,
  output: AudioNode,
): void {
  const { partials, attack = 0.01, drop }: Timbre = TIMBRES[tune.timbre ?? "pluck"];
  const end = at + attack + tune.ring;
  for (const [wave, multiple, loudness] of partials) {
    const oscillator = output.context.createOscillator();
    const envelope = output.context.createGain();
    const pitch = MIDDLE_C * 2 ** (note / 12) * multiple;
    oscillator.type = wave;
    oscillator.frequency.setValueAtTime(pitch, at);
    if (drop) oscillator.frequency.exponentialRampToValueAtTime(pitch * drop, end);
    envelope.gain.setValueAtTime(0, at);
    envelope.gain.linearRampToValueAtTime(sounds.loudness * loudness * (tune.volume ?? 1), at + attack);
    envelope.gain.exponentialRampToValueAtTime(SILENCE, end + tune.ring / 2);
    oscillator.connect(envelope).connect(output);
    oscillator.start(at);
    oscillator.stop(end + tune.ring / 2);
  }
}

/** Starts a tune, and gives the milliseconds until something else may follow it. */
export function playTune(tune: Tune): number {
  const output = loudspeaker();
  const beats = beatsOf(tune);
  beats.forEach((chord, index) => {
    for (const note of chord) strike(note, tune, output.context.currentTime + index * tune.beat, output);
  });
  return 1000 * ((beats.length - 1) * tune.beat + 0.6 * tune.ring);
}
