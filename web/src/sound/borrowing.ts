// A page with no microphone of its own has a field filled through one of the room's.
import { signal } from "@preact/signals";
import { onChange } from "../changes";
import { heard, online, tell, view } from "../state/connection";

const BORROWING_MS = 15000;

/** The id of the offer whose value is said next. */
export const borrowingFor = signal<string | null>(null);
let lapsing = 0;

export function borrow(offer: string | null): void {
  if (offer === borrowingFor.value) return;
  clearTimeout(lapsing);
  if (offer) lapsing = setTimeout(() => borrow(null), BORROWING_MS);
  borrowingFor.value = offer;
  tell("microphone", { on: offer !== null, offer, borrow: true });
}

onChange(view, (shown) => {
  if (!shown?.room.microphones || !shown.offers.some(({ id }) => id === borrowingFor.value)) borrow(null);
});
onChange(heard, () => borrow(null));
onChange(online, () => borrow(null));
