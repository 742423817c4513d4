// Where each offer is drawn, so that a screen has one task and the rest stay out of its way.
import { type Place as GamePlace, pagesOf } from "../contract/pages";
import type { Offer, View } from "../view";

// Asides that are wanted often enough to stay one tap away. The rest are in the menu.
const AT_HAND = ["hand_back", "take_phone", "step_out", "claim", "write_card", "drop_card"];
const LONG_LIST = 12;

type Place = GamePlace | "request" | "settings" | "builder";

function awaitsAnOfflinePhone({ seats, waiting }: View): boolean {
  return seats.some(({ seat, phone, connected }) => phone && !connected && waiting.includes(seat));
}

/** A sentence may be built at any time, but makes way for a question that is put to this phone. */
function isBusy(sentence: Offer, view: View): boolean {
  return view.offers.some(
    (other) => other.takes !== "sentence" && !other.aside && (sentence.aside || other.takes !== "nothing"),
  );
}

function placeOf(offer: Offer, view: View, tv: boolean): Place {
  if (offer.kind === "set") return "settings";
  const own = pagesOf(view.game).place?.(offer, view, tv);
  if (own) return own;
  if (offer.takes === "sentence") return tv || isBusy(offer, view) ? "at hand" : "builder";
  if (tv && view.role === "watcher") return ["be_table", "unask"].includes(offer.kind) ? "at hand" : "menu";
  if (offer.kind === "pause" && view.good_to_stop) return "at hand";
  if (offer.kind === "admit") return "request";
  if (offer.kind === "skip" && awaitsAnOfflinePhone(view)) return "at hand";
  if (offer.kind === "join" && view.offers.some(({ kind }) => kind === "back")) return "at hand";
  if (offer.aside) return AT_HAND.includes(offer.kind) ? "at hand" : "menu";
  const crowded = offer.kind === "join" || offer.choices.length > LONG_LIST;
  return (tv && crowded) || offer.kind === "add_bot" ? "at hand" : "asked";
}

export function offersAt(place: Place, view: View, tv: boolean): Offer[] {
  return view.offers.filter((offer) => placeOf(offer, view, tv) === place);
}
