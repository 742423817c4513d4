import { t } from "../lines";
import { take } from "../offers/taking";
import { Button } from "../parts/Button";
import { seatsToResume } from "../state/tokens";
import type { View } from "../view";

const MOST_SHOWN = 2;

/** One tap for the seats that a newly arrived phone most likely wants: its own, and those whose phone has gone. */
export function Returning({ view }: { view: View }) {
  const claim = view.offers.find(({ kind }) => kind === "claim");
  if (!claim || view.offers.some(({ kind }) => kind === "back")) return null;
  const own = seatsToResume(view);
  const left = view.departed.filter(({ seat }) => claim.choices.some(({ value }) => value === `${seat}`));
  const offline = [...view.seats, ...left.map((seat) => ({ ...seat, connected: false }))].filter(
    ({ name, connected }) => !connected && !own.some((held) => held.name === name),
  );
  const seats = [
    ...own.map((seat) => ({ ...seat, label: t("carry_on_as", { name: seat.name }) })),
    ...offline.map(({ seat, name, picture }) => ({
      name,
      picture,
      label: t("i_am", { name }),
      resume: () => take(claim, String(seat)),
    })),
  ];
  if (!seats.length) return null;
  return (
    <div class="main-buttons wrapping">
      {seats.slice(0, MOST_SHOWN).map(({ name, picture, label, resume }) => (
        <Button key={name} look="card" picture={picture} onClick={resume}>
          {label}
        </Button>
      ))}
    </div>
  );
}
