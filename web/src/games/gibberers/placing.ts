// Where Gibberers puts its offers, so that a screen has one task.

import type { Place } from "../../contract/pages";
import type { Board } from "../../generated/gibberers";
import type { Offer, View } from "../../view";
import { COINING } from "./OwnWords";
import { isProposing, isTalking } from "./props";

/** They share one row above a phone's sentence builder. */
export const BESIDE_THE_TALK = ["know", "support", "nudge"];

const AT_HAND = [
  ...["suggest", "coin", "pronounce", "reread", "quick_start", "redraw", "entry", "appeal", "skip_practice"],
  ...["support", "drop_support", "answer", "withdraw", "reveal_support", "overrule", "note"],
];

/** While an offer of the first kind is open, the others wait in the menu. */
const PUT_AWAY_BY: Record<string, string[]> = {
  keep: ["redraw", "entry"],
  drop_support: ["know", "nudge", "say"],
  not_near: ["next", "bonus", "honour", "finish", "note"],
};

function isPutAway({ kind, aside }: Offer, view: View): boolean {
  if (kind === "say" && aside && view.offers.some((other) => !other.aside)) return true;
  return view.offers.some((other) => PUT_AWAY_BY[other.kind]?.includes(kind));
}

function isInScene(kind: string, view: View<Board>, tv: boolean): boolean {
  if (isProposing(view) && COINING.includes(kind)) return true;
  if (kind === "hunch") return !tv && view.phase === "enlighten";
  if (tv) return ["mend", "hint", "respond", "disclose"].includes(kind);
  return kind === "mend" || (isTalking(view) && ["hint", ...BESIDE_THE_TALK].includes(kind));
}

export function place(offer: Offer, view: View<Board>, tv: boolean): Place | undefined {
  const { kind, aside } = offer;
  if (isInScene(kind, view, tv)) return "scene";
  if (isPutAway(offer, view)) return "menu";
  if (kind === "not_near") return "asked";
  const onAPhone = view.seats.some(({ seat, phone }) => phone && view.waiting.includes(seat));
  if (kind === "bonus" || (tv && kind === "answer" && onAPhone)) return "at hand";
  return aside && AT_HAND.includes(kind) ? "at hand" : undefined;
}
