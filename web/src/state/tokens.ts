// Where a device keeps its claim to a table or a seat.

import { onChange } from "../changes";
import { recall, remember } from "../storage";
import type { View } from "../view";
import { claim, connect, move, online, view } from "./connection";
import { packWork, unpackWork } from "./handover";
import { prefer, preferences } from "./preferences";
import { keepTranscript } from "./transcript";

/** By seat number, the tokens of every seat that this browser has held in a room. */
function heldSeats(room: string): Record<string, string> {
  return recall("localStorage", `seats:${room}`, {});
}

function hold(room: string, seat: string | number, token: string | undefined): void {
  remember("localStorage", `seats:${room}`, { ...heldSeats(room), [seat]: token });
}

/** The seats that this browser may take up again, though a page of it is still open in them. */
export function seatsToResume(shown: View): { name: string; picture: string; resume: () => void }[] {
  const held = heldSeats(shown.room.code);
  return shown.seats
    .filter(({ seat, phone }) => phone && held[seat])
    .map((seat) => ({ ...seat, resume: () => resume(shown.room.code, seat.seat, { orAsk: true }) }));
}

// The seat to ask for, if its token turns out to have lapsed.
let wanted: { seat: number; before: View | null } | null = null;

function resume(room: string, seat: number, { orAsk = false } = {}): void {
  const token = heldSeats(room)[seat];
  // Forgotten first: if the token still holds the seat, its first view stores it again.
  hold(room, seat, undefined);
  wanted = orAsk ? { seat, before: view.value } : null;
  connect(room, token ?? "", false);
}

export function enterAsTable(room: string): void {
  onChange(claim, (granted) => {
    if (!granted.token) return;
    remember("localStorage", `table:${granted.room}`, granted.token);
    history.replaceState(null, "", `/table/${granted.room}${location.search}`);
  });
  onChange(view, (shown) => {
    // This screen has become the seat of the one person in front of it.
    if (shown?.role === "player") location.replace(`/play/${shown.room.code}#token=${claim.value.token}`);
  });
  keepTranscript();
  connect(room, recall("localStorage", `table:${room}`, ""), true);
}

/** Each tab has a token of its own. A new tab takes over a seat that a closed one left. */
export function enterAsPhone(room: string): void {
  const token = takeHandover() || recall("sessionStorage", `phone:${room}`, "");
  let fresh = !token;
  const keep = () => {
    const shown = view.value;
    if (!shown || !claim.value.token || !online.value || shown === wanted?.before) return;
    remember("sessionStorage", `phone:${room}`, claim.value.token);
    const held = Object.entries(heldSeats(room));
    const inUse = (number: string) =>
      shown.seats.some((one) => `${one.seat}` === number && one.phone && one.connected);
    const left = fresh && held.find(([seat]) => !inUse(seat));
    fresh = false;
    if (left) return resume(room, Number(left[0]));
    const own = shown.role === "player" ? shown.seat : shown.offers.find(({ kind }) => kind === "back")?.seat;
    // Only what has changed is written: tabs share the list, and each could undo another's entry.
    const { token } = claim.value;
    for (const [seat, kept] of held) if (kept === token && seat !== `${own}`) hold(room, seat, undefined);
    if (own && heldSeats(room)[own] !== token) hold(room, own, token);
    const asking = shown.offers.find(({ kind }) => kind === "claim");
    if (wanted && asking && !own) move(asking, String(wanted.seat));
    wanted = null;
  };
  onChange(view, keep);
  onChange(online, keep);
  keepTranscript();
  connect(room, token, false);
}

/** This seat on the host's HTTPS origin. A fragment never reaches a server or its log. */
export function secureAddress(shown: View): string | null {
  const secure = shown.room.secure_urls[0];
  if (!secure) return null;
  const handover = new URLSearchParams({
    token: claim.value.token,
    preferences: JSON.stringify(preferences.value),
    work: packWork(),
  });
  const address = new URL(secure);
  if (!shown.room.public) address.hostname = location.hostname;
  return `${address.href}#${handover}`;
}

function takeHandover(): string {
  const handover = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
  try {
    prefer(JSON.parse(handover.get("preferences") ?? "{}"));
    unpackWork(handover.get("work") ?? "[]");
  } catch {}
  return handover.get("token") ?? "";
}
