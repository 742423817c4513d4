import type { Place } from "../../contract/pages";
import { type Offer, TABLE, type View } from "../../view";

const AT_HAND = ["swap", "pick", "insist", "challenge"];

function people({ seats }: View) {
  return seats.filter(({ playing, bot, away }) => playing && !bot && !away);
}

/** The one thing that a phone whose player has finished is asked, if any. Play never waits for it. */
export function pastime({ game, offers, seat }: View): Offer | undefined {
  if (game !== "flibble" || seat === null) return undefined;
  return offers.find(({ kind, current }) => (kind === "forecast" || kind === "star") && !current);
}

export function place(offer: Offer, view: View, tv: boolean): Place | undefined {
  const { kind, aside, seat } = offer;
  if (kind === "match") return "scene";
  if (!tv && offer === pastime(view)) return "asked";
  if (kind === "star") return seat !== TABLE || people(view).some(({ phone }) => !phone) ? "at hand" : "menu";
  // A reveal moves on by itself, sooner than the last call that this would start.
  const endsRound = view.offers.some((other) => other.kind === "star");
  if (kind === "next" && seat === TABLE && view.phase === "reveal" && !endsRound && people(view).length > 1)
    return "menu";
  return (aside || kind === "insist") && AT_HAND.includes(kind) ? "at hand" : undefined;
}
