import { pagesOf } from "../contract/pages";
import { lineOr, nameOfGame, t } from "../lines";
import type { Seat, View } from "../view";

export function titleOf(view: View): string {
  if (!view.game) return t("phase_lobby");
  const phase = view.paused ? t("paused") : lineOr(`phase_${view.phase}`, "");
  return [...(pagesOf(view.game).title?.(view) ?? [nameOfGame(view.game)]), phase]
    .filter(Boolean)
    .join(" · ");
}

/** The one thing most worth knowing about a seat. */
export function statusOf(seat: Seat, view: View): [picture: string, words: string] | null {
  if (seat.away) return ["💤", t("seat_away")];
  if (seat.phone && !seat.connected) return ["🔌", t("seat_offline")];
  if (view.game && !seat.playing) return ["🍿", t("seat_next")];
  if (seat.writing) return ["✍️", t("seat_writing")];
  if (view.ready.includes(seat.seat)) return ["✅", t("seat_ready")];
  if (view.waiting.includes(seat.seat)) return ["⏳", t("seat_awaited")];
  if (view.game) return pagesOf(view.game).role?.(view, seat) ?? null;
  return view.owner === seat.seat ? ["👑", t("seat_owner")] : null;
}
