import { signal } from "@preact/signals";
import { io } from "socket.io-client";
import { pagesOf } from "../contract/pages";
import { t } from "../lines";
import type { Line, Offer, Text, View } from "../view";
import { showSpeech } from "./speech";

const REPLY_MS = 10000;

type Reply = { ok: true; room?: string; token?: string } | { ok: false; error: Text; secret?: boolean };

export const view = signal<View | null>(null);
export const said = signal<Line[]>([]);
/** Counts the times that a player has cut the host short. */
export const interrupted = signal(0);
/** Whose secrets this page holds. A borrowed device changes hands, and must then forget them. */
export const holder = signal<number | null>(null);
/** True while this page is connected and in its room. */
export const online = signal(false);
export const dropped = signal(false);
export const turnedAway = signal<Text | null>(null);
/** Why this page's last request changed nothing. */
export const refusal = signal<Text | null>(null);
/** What was dictated for an offer, for the player to check and send. */
export const heard = signal({ offer: "", value: "" });
export const claim = signal({ room: "", token: "", table: false });

const socket = io({ autoConnect: false, reconnectionDelay: 400, reconnectionDelayMax: 2000 });
socket.on("view", (next: View) => {
  if (next.stage !== view.value?.stage || next.seat !== holder.value) refusal.value = null;
  const landed = lastTurn(next);
  if (landed && landed.id !== lastTurn(view.value)?.id) showSpeech({ seat: landed.seat, words: [] });
  holder.value = next.seat;
  view.value = next;
});
socket.on("caption", showSpeech);
socket.on("say", (message: { lines: Line[] }) => {
  said.value = message.lines;
});
socket.on("hush", () => {
  interrupted.value = interrupted.value + 1;
});
socket.on("heard", (message: typeof heard.value) => {
  heard.value = message;
});
socket.on("connect", enter);
socket.on("disconnect", (reason) => {
  // Whatever was not sent is stale by the time the connection returns.
  socket.sendBuffer = [];
  online.value = false;
  dropped.value = reason !== "io client disconnect";
  if (reason === "io server disconnect") setTimeout(() => socket.connect(), 1000);
});

export function lastTurn(shown: View | null) {
  return shown && pagesOf(shown.game).lastTurn?.(shown);
}

/** The home that this page's link names: that of a table's QR code, or a new one. */
export function linkedHome(): number | "new" | null {
  const named = new URLSearchParams(location.search).get("home");
  if (!named) return null;
  return /^\d{1,6}$/.test(named) ? Number(named) : "new";
}

function enter(): void {
  const { room, token, table } = claim.value;
  const payload = { table, home: linkedHome(), ...(room && { room }), ...(token && { token }) };
  socket.timeout(REPLY_MS).emit("enter", payload, (failure: Error | null, reply: Reply) => {
    if (failure) return socket.connected && enter();
    turnedAway.value = reply.ok ? null : reply.error;
    if (reply.ok) claim.value = { table, room: reply.room ?? room, token: reply.token ?? token };
    online.value = reply.ok;
    dropped.value = false;
  });
}

export function connect(room: string, token: string, table: boolean): void {
  claim.value = { room, token, table };
  socket.disconnect().connect();
}

/** Sends at once or never. */
export function tell(
  event: "audio" | "playing" | "sound" | "microphone" | "example" | "unhurried" | "writing",
  payload: unknown,
): void {
  if (online.value) socket.emit(event, payload);
}

let secretReason: Text | null = null;

/** Most reasons for a refusal are fit for anyone to hear. */
export function isSecretReason(reason: Text): boolean {
  return reason === secretReason;
}

async function ask(event: string, payload: object): Promise<boolean> {
  const lost: Reply = { ok: false, error: [t("not_sent")] };
  refusal.value = null;
  const reply: Reply = online.value
    ? await socket
        .timeout(REPLY_MS)
        .emitWithAck(event, payload)
        .catch(() => lost)
    : lost;
  if (!reply.ok) {
    secretReason = reply.secret ? reply.error : null;
    refusal.value = reply.error;
  }
  return reply.ok;
}

const underWay = new Set<string>();

export async function move(offer: Offer, value = "", sounds = ""): Promise<boolean> {
  if (underWay.has(offer.id)) return false;
  underWay.add(offer.id);
  document.documentElement.classList.add("sending");
  const taken = await ask("move", { offer: offer.id, value, sounds });
  underWay.delete(offer.id);
  document.documentElement.classList.toggle("sending", underWay.size > 0);
  return taken;
}

export function holdsSecrets(): boolean {
  return Boolean(view.value?.secrets.length || view.value?.offers.some(({ secret }) => secret));
}

export function question(text: string): Promise<boolean> {
  return ask("ask", { text });
}

export function command(name: string): Promise<boolean> {
  return ask("command", { name });
}
