import { pagesOf, pictureOfGame } from "../contract/pages";
import { lineOr, t } from "../lines";
import { Picture } from "../parts/Picture";
import { SheetButton } from "../parts/Sheet";
import { keyOf, type Offer, plain, type View } from "../view";
import { Asking } from "./Asking";
import { Control } from "./Control";
import { take } from "./taking";
import * as css from "./GamePicker.module.css";

// From here on, the host too counts in hours.
const LONG_GAME_MINUTES = 110;

export function Cover({ game, picture }: { game: string; picture?: string }) {
  const { Poster } = pagesOf(game);
  return (
    <span class={css.cover} aria-hidden="true">
      <span>{Poster ? <Poster /> : <Picture of={picture || pictureOfGame(game)} />}</span>
    </span>
  );
}

function Length({ minutes }: { minutes?: number }) {
  if (!minutes) return null;
  const hours = Math.round(minutes / 60);
  return (
    <b class="grid">
      {minutes < LONG_GAME_MINUTES ? t("about_minutes", { minutes }) : t("about_hours", { hours })}
    </b>
  );
}

/** A TV shows this beside each player. */
function Writers({ view }: { view: View }) {
  const writers = view.seats.filter(({ seat, writing }) => writing && seat !== view.seat);
  if (!writers.length || view.role !== "player") return null;
  return (
    <p class="note">
      <Picture of="✍️" /> {t("still_writing", { names: writers.map(({ name }) => name).join(", ") })}
    </p>
  );
}

/** Each game's cover starts it, and its own settings are beside it. */
export function GamePicker({ offer, view }: { offer: Offer; view: View }) {
  const settingsOf = (game: string) =>
    view.offers.filter(({ kind, about }) => kind === "set" && view.game_settings[game]?.includes(about));
  return (
    <div class={css.gamePicker} style={{ "--games": offer.choices.length }}>
      <Asking offer={offer}>
        {() => (
          <div class={`choices cells ${css.covers}`}>
            {offer.choices.map(({ value, label, picture }) => (
              <button key={value} type="button" class="game" onClick={() => take(offer, value)}>
                <Cover game={value} picture={picture} />
                <strong>{plain(label)}</strong>{" "}
                <small>
                  {lineOr(`pitch_${value}`, "")} <Length minutes={view.minutes[value]} />
                </small>
                <span class={css.play} aria-hidden="true">
                  {t("play")}
                </span>
              </button>
            ))}
          </div>
        )}
      </Asking>
      <Writers view={view} />
      <div class={`cells ${css.covers}`}>
        {offer.choices.map(({ value, label }) => (
          <div key={value}>
            <Settings label={t("settings_of", { game: plain(label) })} offers={settingsOf(value)} />
          </div>
        ))}
      </div>
    </div>
  );
}

export function Settings({ label, offers }: { label: string; offers: Offer[] }) {
  if (!offers.length) return null;
  return (
    <SheetButton look="quiet" label={label} picture="🎛️">
      {() => (
        <div class={css.gameSettings}>
          {offers.map((offer) => (
            <Control key={keyOf(offer)} offer={offer} />
          ))}
        </div>
      )}
    </SheetButton>
  );
}
