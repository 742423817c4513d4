// The room's volume, which every sound of the page with the show goes through.
import sounds from "../../gibble_web/sounds.json";
import { onChange } from "../changes";
import { view } from "../state/connection";
import type { View } from "../view";
import { audioContext } from "./context";

const GAINS: Record<string, number> = sounds.volumes;
export const QUIETEST_FIRST = Object.keys(GAINS);

let master: GainNode | null = null;

/** A phone that only reads to its owner has its own buttons for that. */
function gainFor(shown: View | null): number {
  const hasTheShow = shown && (shown.role !== "player" || shown.room.alone);
  return (hasTheShow && GAINS[shown.settings.volume ?? ""]) || 1;
}

export function loudspeaker(): AudioNode {
  const context = audioContext();
  if (master?.context !== context) {
    master = context.createGain();
    master.gain.value = gainFor(view.peek());
    master.connect(context.destination);
  }
  return master;
}

onChange(view, (shown) => {
  if (master) master.gain.value = gainFor(shown);
});
