import type { ComponentChildren } from "preact";
import { t } from "../lines";
import { Creature } from "../parts/Creature";
import type { View } from "../view";
import "./Resting.css";

/** A phone with nothing to do sends its player's eyes back to the room. */
export function Resting({ view, children }: { view: View; children?: ComponentChildren }) {
  const own = view.seats.find(({ seat }) => seat === view.seat);
  return (
    <div class="resting stack centred">
      <p class="bubble">{t("look_up")}</p>
      {own && <Creature picture={own.picture} colour={own.seat} />}
      {children}
    </div>
  );
}
