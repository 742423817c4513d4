// Staging is only a way of showing a view that has already arrived, so it never holds up play.

import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { onChange } from "../changes";
import { stageCue } from "../sound/cues";
import { view } from "../state/connection";
import { preferences } from "../state/preferences";

const skips = signal(0);

/** Brings whatever is being staged on this page to its end. */
export function skipStaging(): void {
  skips.value++;
}

/** Milliseconds after the beat before, and the cue that the TV then plays. */
export type Beat = number | [after: number, cue: string];

/**
 * How many of the beats have passed since the component appeared: give it a new `key` to start again.
 * With reduced motion, once skipped, or outside a room, as in a record, all of them have.
 */
export function useBeats(beats: Beat[]): number {
  const [passed, setPassed] = useState(0);
  const next = preferences.value.still || !view.peek() ? undefined : beats[passed];
  useLayoutEffect(() => onChange(skips, () => setPassed(Infinity)), []);
  useEffect(() => {
    if (next === undefined) return;
    const [after, cue] = typeof next === "number" ? [next, ""] : next;
    const waiting = setTimeout(() => {
      stageCue(cue);
      setPassed((now) => now + 1);
    }, after);
    return () => clearTimeout(waiting);
  }, [passed, next === undefined]);
  return next === undefined ? beats.length : passed;
}
