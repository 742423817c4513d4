import { hasTheKey } from "../lines";
import { Control, Folded } from "../offers/Control";
import { GamePicker } from "../offers/GamePicker";
import { offersAt } from "../offers/placing";
import { Player } from "../parts/Player";
import { keyOf, TABLE, type View } from "../view";
import { KeepCards } from "./KeepCards";
import { Keepsakes } from "./Menu";
import { Readiness } from "./Readiness";
import * as css from "./Offers.module.css";

/** What this page can do now: the question of the moment, small asides, and the main button last. */
export function Offers({ view, tv }: { view: View; tv: boolean }) {
  const asked = offersAt("asked", view, tv);
  const questions = asked.filter(({ takes }) => takes !== "nothing");
  const buttons = asked.filter(({ takes }) => takes === "nothing");
  const between = view.phase === "lobby" || view.phase === "over";
  const owner = view.seat === null && view.role !== "watcher" && asked.find(({ seat }) => seat !== TABLE);
  return (
    <div class="offers">
      {owner && <Player seat={owner.seat} />}
      {[...questions, ...offersAt("builder", view, tv)].map((offer) =>
        offer.kind === "start" ? (
          <GamePicker key="start" offer={offer} view={view} />
        ) : (
          <Control key={keyOf(offer)} offer={offer} />
        ),
      )}
      <div class={buttons.length && !questions.length ? `under-thumb ${css.pinned}` : "under-thumb"}>
        <Readiness view={view} tv={tv} />
        <div class="chips at-hand">
          {offersAt("at hand", view, tv).map((offer) => (
            <Folded key={keyOf(offer)} offer={offer} />
          ))}
          <Keepsakes view={view} />
          {between && tv && view.table_cards > 0 && hasTheKey() && <KeepCards code={view.room.code} />}
        </div>
        <div class="main-buttons wrapping">
          {buttons.map((offer, index) => (
            <Control key={keyOf(offer)} offer={offer} secondary={index > 0 || questions.length > 0} />
          ))}
        </div>
      </div>
    </div>
  );
}

/** Someone asking to be let in, over whatever else is on the screen. */
export function Requests({ view, tv }: { view: View; tv: boolean }) {
  return (
    <>
      {offersAt("request", view, tv).map((offer) => (
        <div key={keyOf(offer)} class={css.request}>
          <Control offer={offer} />
        </div>
      ))}
    </>
  );
}
