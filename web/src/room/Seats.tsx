import { pagesOf } from "../contract/pages";
import { t } from "../lines";
import { Picture } from "../parts/Picture";
import { Avatar } from "../parts/Player";
import { statusOf } from "../state/status";
import type { View } from "../view";
import * as css from "./Seats.module.css";

/** Who is here, how they stand, and who play is waiting for. */
export function Seats({ view }: { view: View }) {
  const { Standing } = pagesOf(view.game);
  return (
    <ul class={css.seats} aria-label={t("players")}>
      {view.seats.map((seat) => {
        const status = statusOf(seat, view);
        const absent = seat.away || !seat.connected || (view.game && !seat.playing);
        const standing = Standing && !absent;
        return (
          <li key={seat.seat} class={view.waiting.includes(seat.seat) ? css.awaited : ""}>
            <Avatar seat={seat.seat} />
            <div>
              <bdi class="name">{seat.name}</bdi>{" "}
              {standing && (
                <span class={css.standing}>
                  <Standing view={view} seat={seat.seat} />
                </span>
              )}{" "}
              {status && <span class={standing ? "unseen" : css.status}>{status[1]}</span>}
            </div>
            <Picture of={status?.[0] ?? ""} />
          </li>
        );
      })}
    </ul>
  );
}
