import type { Board } from "../../generated/gibberers";
import type { Offer, View } from "../../view";

export type InView = { view: View<Board> };
export type OnBoard = { board: Board };

export function offerOf(view: View, wanted: string): Offer | undefined {
  return view.offers.find(({ kind }) => kind === wanted);
}

/** Whether the host is offering to teach the language. */
export function isProposing(view: View): boolean {
  return offerOf(view, "teach_us")?.aside === false;
}

/** Whether Enlighten is at its plainest, with no answer, hint or slip to settle. */
export function isTalking(view: View<Board>): boolean {
  const { answer, proposal } = view.board;
  const asked = ["settle_slip", "let_stand", "drop_support"].some((kind) => offerOf(view, kind));
  return view.phase === "enlighten" && !(answer || proposal || asked || view.waiting.length || view.paused);
}

export function roundsOf({ schedule }: Board, eras = schedule.length): number {
  return schedule.slice(0, eras).reduce((sum, rounds) => sum + rounds, 0);
}
