import { t } from "../lines";
import type { Seat, View } from "../protocol";

export function titleOf(view: View): string {
  if (!view.game) return t("phase_lobby");
  const phase = t(view.paused ? "paused" : `phase_${view.phase}`);
  const game = (view.game === "gibberers" && view.board.civilization) || t(`game_${view.game}`);
  const { round } = view.board;
  if (!round || view.phase === "over" || view.phase === "tally") return `${game} · ${phase}`;
  const era = view.game === "gibberers" ? [t(`era_${view.board.generation}`)] : [];
  return [game, ...era, t("round", { round }), phase].join(" · ");
}

/** The one thing most worth knowing about a seat, as a picture and the key of its words. */
export function statusOf(seat: Seat, view: View): [picture: string, key: string] | null {
  if (seat.away) return ["💤", "seat_away"];
  if (seat.phone && !seat.connected) return ["🔌", "seat_offline"];
  if (view.game && !seat.playing) return ["🍿", "seat_next"];
  if (view.waiting.includes(seat.seat)) return ["⏳", "seat_awaited"];
  if (view.game === "gibberers" && view.phase === "enlighten" && view.board.mentor === seat.seat)
    return ["🎓", "mentor"];
  return !view.game && view.owner === seat.seat ? ["👑", "seat_owner"] : null;
}
