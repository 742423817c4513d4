import { onChange } from "../changes";
import { pagesOf } from "../contract/pages";
import { agreeTo, withdrawQuestion } from "../parts/Question";
import { move, view } from "../state/connection";
import { keyOf, type Offer } from "../view";

/** Makes an offer's move, after its confirmation if it has one. */
export async function take(offer: Offer, value = "", sounds = ""): Promise<boolean> {
  if (!offer.confirm) return move(offer, value, sounds);
  const stage = view.value?.stage;
  const latest = () => view.value?.offers.find((other) => keyOf(other) === keyOf(offer));
  const unwatch = onChange(view, (shown) => (shown?.stage !== stage || !latest()) && withdrawQuestion());
  const agreed = await agreeTo(offer.confirm, offer.secret);
  unwatch();
  return agreed && move(latest() ?? offer, value, sounds);
}

const PICTURES: Record<string, string> = {
  abandon: "🛑",
  add_bot: "🤖",
  back: "👋",
  be_passed: "🤲",
  be_table: "📺",
  claim: "🪑",
  confirm: "✔️",
  drop_card: "🗑️",
  hand_back: "🔙",
  join: "➕",
  join_alone: "🙋",
  leave: "🚪",
  make_owner: "👑",
  move_home: "🏠",
  next: "⏩",
  pause: "⏸️",
  remove: "➖",
  rename: "🏷️",
  replace: "🔁",
  resume: "▶️",
  skip: "⏭️",
  step_out: "🙉",
  take_phone: "📱",
  unask: "↩️",
  undo: "⏪",
  welcome_back: "👋",
  write_card: "✍️",
};

export function pictureFor(offer: Offer): string {
  return pagesOf(view.value?.game).pictures?.[offer.kind] ?? PICTURES[offer.kind] ?? "▶️";
}
