import { pagesOf } from "../contract/pages";
import { t } from "../lines";
import { Picture } from "../parts/Picture";
import { Avatar, nameOf, Player } from "../parts/Player";
import { isAwaited, type View } from "../view";
import * as css from "./Readiness.module.css";

const MOST_NAMED = 2;

/** Who has said that they are ready, and who is awaited: wherever the list of seats does not tell it. */
export function Readiness({ view, tv }: { view: View; tv: boolean }) {
  const { ready, waiting } = view;
  const hidden = pagesOf(view.game).hides?.(view, tv) ?? [];
  const wanted = tv ? hidden.includes("seats") : !isAwaited(view);
  if (!ready.length || !wanted || hidden.includes("ready")) return null;
  const faces = (seats: number[]) =>
    seats.map((seat) => (
      <span key={seat} role="img" aria-label={nameOf(seat)}>
        <Avatar seat={seat} />
      </span>
    ));
  return (
    <div class={css.readiness}>
      <p class="row wrapping">
        <Picture of="✅" /> {t("are_ready")} {faces(ready)}
      </p>
      <p class="row wrapping">
        <Picture of="⏳" /> {t("waiting_for")}{" "}
        {waiting.length > MOST_NAMED
          ? faces(waiting)
          : waiting.map((seat) => <Player key={seat} seat={seat} />)}
      </p>
    </div>
  );
}
