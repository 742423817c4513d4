import { useEffect, useState } from "preact/hooks";
import { t } from "../lines";
import { Creature } from "../parts/Creature";
import { Picture } from "../parts/Picture";
import { Invitation, InviteAnotherHome } from "../room/Invitation";
import { Hearing, hearsBadly } from "../room/Menu";
import { statusOf } from "../state/status";
import type { Seat, View } from "../view";
import * as css from "./Lobby.module.css";

const MOST_SEATS = 8;
// Time enough to find a phone and scan the code.
const PATIENCE_MS = 45000;

export function Lobby({ view }: { view: View }) {
  return (
    <div class="lobby">
      {view.room.alone ? (
        <InviteAnotherHome view={view} />
      ) : (
        <div class={`${css.ticket} paper`}>
          <Invitation view={view} />
        </div>
      )}
      <Hearing view={view} />
      <Advice view={view} />
    </div>
  );
}

function Advice({ view }: { view: View }) {
  const [overdue, setOverdue] = useState(false);
  useEffect(() => {
    const waiting = setTimeout(() => setOverdue(true), PATIENCE_MS);
    return () => clearTimeout(waiting);
  }, []);
  if (overdue && !view.room.public && view.seats.every(({ bot }) => bot)) {
    const { port } = new URL(view.room.urls[0] ?? location.origin);
    return (
      <p class="note" role="status">
        <Picture of="📶" /> {t("no_phone_yet", { port: port || 80 })}
      </p>
    );
  }
  if (hearsBadly(view) || view.settings.table_cards !== "on" || !view.seats.some(({ phone }) => phone))
    return null;
  return (
    <p class="note">
      <Picture of="✍️" /> {t("write_cards", { count: view.table_cards })}
    </p>
  );
}

/** Everyone who has joined, standing in a row, and a mark on the floor for each who still could. */
export function Crowd({ view }: { view: View }) {
  return (
    <ul class={css.crowd} aria-label={t("players")}>
      {view.seats.map((seat) => (
        <Guest key={seat.seat} seat={seat} view={view} />
      ))}
      {Array.from({ length: MOST_SEATS - view.seats.length }, (_, index) => (
        <li key={`vacant ${index}`} class={css.vacant} aria-hidden="true" />
      ))}
    </ul>
  );
}

function Guest({ seat, view }: { seat: Seat; view: View }) {
  const status = statusOf(seat, view);
  const greetings = t("greetings").split(/,\s*/);
  return (
    <li>
      {status ? (
        <span class="bubble">
          <Picture of={status[0]} /> {status[1]}
        </span>
      ) : (
        <span class="bubble" aria-hidden="true">
          {greetings[(seat.seat + view.room.code.charCodeAt(0)) % greetings.length]}
        </span>
      )}{" "}
      <Creature picture={seat.picture} colour={seat.seat} />
      <bdi class="name">{seat.name}</bdi>
    </li>
  );
}
