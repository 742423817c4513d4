// The table's music: a loop that sinks under speech and stops while the referee listens.

import { effect, signal } from "@preact/signals";
import { pagesOf } from "../contract/pages";
import type { Music } from "../contract/shapes";
import { view } from "../state/connection";
import { recall, remember } from "../storage";
import type { View } from "../view";
import { audioContext, soundAllowed } from "./context";
import { playing } from "./speaker";
import { beatsOf, strike } from "./synth";
import { loudspeaker } from "./volume";

const VOLUME = 0.3;
const UNDER_SPEECH = 0.07;
const NEAR_A_MICROPHONE = 0.12;
const FADE_SECONDS = 0.08;
// Enough to ride out a busy page, or a hidden tab whose timers run once a second.
const AHEAD_SECONDS = 1.5;

const LOBBY: Music = {
  beat: 0.27,
  parts: [
    { notes: "-24 . -17 . -24 . -17 -15 -19 . -12 . -17 . -10 -13", ring: 0.3 },
    { notes: ". 0+4 . 0+7 . 0+4 . . . 0+5 . 0+9 . 2+7 . .", ring: 0.14, timbre: "marimba", volume: 0.45 },
    {
      notes: `16 . 19 16 . 12 14 . 17 . . 21 19 . . . . . . . . . . . . . . . . . . .
              12 14 16 . 19 . 16 . 21 . 17 . 14 . 11 . 12 . . . . . . . . . . . . . . .`,
      ring: 0.35,
      timbre: "marimba",
      volume: 0.6,
    },
  ],
};

export const musicWanted = signal(recall("localStorage", "music", true));

export function wantMusic(wanted: boolean): void {
  musicWanted.value = wanted;
  remember("localStorage", "music", wanted);
}

/** A microphone is open while sentences may be said. */
function refereeListens(shown: View): boolean {
  return shown.room.microphones > 0 && shown.offers.some(({ takes }) => takes === "sentence");
}

function musicFor(shown: View | null): Music | null {
  if (!shown?.room.voice || shown.paused || refereeListens(shown)) return null;
  return shown.game ? (pagesOf(shown.game).music?.(shown) ?? null) : LOBBY;
}

function loop(music: Music): { output: GainNode; stop: () => void } {
  const context = audioContext();
  const output = context.createGain();
  const parts = music.parts.map((part) => ({ part, beats: beatsOf(part) }));
  const start = context.currentTime + 0.1;
  let next = 0;
  const schedule = () => {
    next = Math.max(next, Math.ceil((context.currentTime - start) / music.beat));
    for (; start + next * music.beat < context.currentTime + AHEAD_SECONDS; next++) {
      for (const { part, beats } of parts)
        for (const note of beats[next % beats.length] ?? [])
          strike(note, part, start + next * music.beat, output);
    }
  };
  output.gain.value = 0;
  output.connect(loudspeaker());
  schedule();
  const scheduling = setInterval(schedule, 400);
  const stop = () => {
    clearInterval(scheduling);
    output.gain.setTargetAtTime(0, context.currentTime, FADE_SECONDS / 2);
    setTimeout(() => output.disconnect(), 4000 * FADE_SECONDS);
  };
  return { output, stop };
}

export function playMusic(hasTheShow: (shown: View) => boolean): void {
  let current: ({ music: Music } & ReturnType<typeof loop>) | null = null;
  effect(() => {
    const wanted = musicWanted.value && soundAllowed.value && view.value && hasTheShow(view.value);
    const music = wanted ? musicFor(view.value) : null;
    if (music !== current?.music) {
      current?.stop();
      current = music && { music, ...loop(music) };
    }
    const volume = playing.value ? UNDER_SPEECH : view.value?.room.microphones ? NEAR_A_MICROPHONE : VOLUME;
    // It sinks at once, and rises slowly enough not to swell between two lines.
    const fade = playing.value ? FADE_SECONDS : 8 * FADE_SECONDS;
    current?.output.gain.setTargetAtTime(volume, current.output.context.currentTime, fade);
  });
}
