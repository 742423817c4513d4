import sounds from "../../gibble_web/sounds.json";
import { pagesOf } from "../contract/pages";
import type { Tune } from "../contract/shapes";
import { view } from "../state/connection";
import { soundAllowed } from "./context";
import { playTune } from "./synth";

// The protocol's cues are shared with gibble speaker. The rest go with what only a screen shows.
const TUNES: Record<string, Tune> = {
  ...(sounds.cues as Record<string, Tune>),
  land: { notes: "12", beat: 0.05, ring: 0.12, timbre: "marimba", volume: 0.6 },
  gain: { notes: "19 24", beat: 0.05, ring: 0.12, timbre: "marimba", volume: 0.5 },
  loss: { notes: "2 -3", beat: 0.06, ring: 0.12, timbre: "marimba", volume: 0.5 },
};

/** Starts a cue's short tune, and gives its length in milliseconds. */
export function playCue(name: string): number {
  const tune = pagesOf(view.value?.game).cues?.[name] ?? TUNES[name];
  return tune ? playTune(tune) : 0;
}

/** A sound for something that the TV shows. Phones stay quiet, so that the room hears it once. */
export function stageCue(name: string): void {
  if (soundAllowed.value && location.pathname.startsWith("/table")) playCue(name);
}
