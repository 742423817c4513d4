import { Cubes } from "../games/flibble";
import { t } from "../lines";
import { Picture } from "../parts/Picture";
import { Avatar } from "../parts/Player";
import type { View } from "../protocol";
import { statusOf } from "./status";

const ROOMY = 6;

/** Who is here, how they stand, and who play is waiting for. */
export function Seats({ view, vacancies = 0 }: { view: View; vacancies?: number }) {
  const flibble = view.game === "flibble" || view.game === "open_flibble" ? view.board : null;
  return (
    <ul class={view.seats.length > ROOMY ? "seats crowded" : "seats"} aria-label={t("players")}>
      {view.seats.map((seat) => {
        const status = statusOf(seat, view);
        const standing = flibble?.standings.find((other) => other.seat === seat.seat);
        return (
          <li key={seat.seat} class={view.waiting.includes(seat.seat) ? "awaited" : ""}>
            <Avatar seat={seat.seat} />
            <div>
              <bdi class="name">{seat.name}</bdi>{" "}
              {flibble && standing && (
                <span class="standing">
                  <Cubes count={standing.cubes} goal={flibble.goal} />{" "}
                  {view.game === "open_flibble" && t("points", { count: standing.score ?? 0 })}
                </span>
              )}{" "}
              {status && (
                <span class="status">
                  <Picture of={status[0]} /> <span>{t(status[1])}</span>
                </span>
              )}
            </div>
          </li>
        );
      })}
      {Array.from({ length: vacancies }, (_, index) => (
        <li key={`vacant ${index}`} class="vacant" aria-hidden="true" />
      ))}
    </ul>
  );
}
