// "Read to me": the first tap on anything speaks it, and a second tap chooses it.
import { signal } from "@preact/signals";
import { onChange } from "../changes";
import { t } from "../lines";
import { pause } from "../sound/context";
import { hush, sayNow } from "../sound/speaker";
import { isSecretReason, refusal, view } from "../state/connection";
import { preferences } from "../state/preferences";
import { plain, type Text } from "../view";
import { announce } from "./LiveRegion";

const CONTROLS = "button, a[href], summary";
const PASSAGES = "input, textarea, select, label, li, p, tr, dt, dd, figure, h1, h2, h3, h4, [role=img]";
const LIFT_TO_EAR_MS = 1200;
const IN_HAND_MS = 5000;

/** The secret that waits for "at my ear", and whom to tell whether it was spoken. */
export const heldBack = signal<{ text: Text; settle: (spoken: boolean) => void } | null>(null);
// Earbuds stay in. For a seat that is read to, so does the choice of the ear. Any other answer lasts for a phase.
let privacy: "unasked" | "declined" | "at the ear" | "earbuds" = "unasked";
// Whether the player has been told, in this phase, to lift the phone.
let lifted = false;
let [seat, phase]: [number | null | undefined, string | undefined] = [null, ""];
let touched = -Infinity;
let turn = 0;
let armed: { control: Element; words: string } | null = null;

onChange(view, (shown) => {
  if (shown?.seat === seat && shown?.phase === phase) return;
  const keepsTheEar = privacy === "at the ear" && shown?.seat === seat && preferences.value.reader === "app";
  if (privacy !== "earbuds" && !keepsTheEar) privacy = "unasked";
  [seat, phase, lifted] = [shown?.seat, shown?.phase, false];
  turn++;
  heldBack.value = null;
});

onChange(refusal, (reason) => reason && readAloud(reason, isSecretReason(reason)));

async function sayOnceLifted(text: Text, milliseconds: number): Promise<boolean> {
  const own = ++turn;
  await pause(milliseconds);
  if (own !== turn) return false;
  lifted = true;
  sayNow(text, { quiet: true });
  return true;
}

/** Speaks to this seat alone, once it is safe to. Resolves with whether it did. */
export async function saySecret(text: Text): Promise<boolean> {
  // A table holds a secret only after the others have stepped out.
  if (view.value?.role === "table" || privacy === "earbuds") sayNow(text);
  else if (privacy !== "at the ear") {
    if (preferences.value.reader !== "own") sayNow([t("ear_ask")]);
    return new Promise((settle) => {
      heldBack.value = { text, settle };
    });
  } else if (lifted) sayNow(text, { quiet: true });
  else {
    sayNow([t("ear_again")]);
    return sayOnceLifted(text, 2 * LIFT_TO_EAR_MS);
  }
  return true;
}

/** For a secret that the player did not ask to hear. They may have said no, or have put the phone down. */
export function offerSecret(text: Text): void {
  const unattended = privacy === "at the ear" && !lifted && performance.now() - touched > IN_HAND_MS;
  if (unattended) sayNow([t("ear_waiting")]);
  else if (privacy !== "declined") saySecret(text);
}

export async function answerEar(answer: typeof privacy): Promise<void> {
  const held = heldBack.value;
  privacy = answer;
  heldBack.value = null;
  hush();
  if (!held || answer === "declined") return;
  held.settle(await (answer === "earbuds" ? saySecret(held.text) : sayOnceLifted(held.text, LIFT_TO_EAR_MS)));
}

/** Speaks only for a seat that has asked to be read to. */
export function readAloud(text: Text, secret = false): void {
  if (preferences.value.reader === "app") (secret ? saySecret : sayNow)(text);
}

/** What a screen reader would say of a node, but with invented words as their sounds. */
export function textOf(node: Node): Text {
  if (!(node instanceof Element)) return node.nodeType === Node.TEXT_NODE ? [node.textContent ?? ""] : [];
  if (node.getAttribute("aria-hidden") === "true" || getComputedStyle(node).display === "none") return [];
  const sounds = node.getAttribute("data-sounds");
  if (sounds) return [{ spelling: node.textContent ?? "", sounds }];
  if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement)
    return [`${labelOf(node)} ${node.value}`];
  // A label cannot hold an invented word's sounds.
  const label = node.matches("[role=img], button") && node.getAttribute("aria-label");
  const isLabelled = label && (node.matches("[role=img]") || !node.querySelector("[data-sounds]"));
  const parts = isLabelled ? [label] : ([] as Text).concat(...[...node.childNodes].map(textOf));
  if (node.getAttribute("aria-pressed") === "true") parts.push(`, ${t("chosen")}`);
  const ends = node.matches("p, li, h1, h2, h3, button") && /[^.?!:\s]\s*$/.test(plain(parts));
  return [...parts, ends ? ". " : " "];
}

function labelOf(field: HTMLInputElement | HTMLTextAreaElement): string {
  const label = field.labels?.[0] ?? document.getElementById(field.getAttribute("aria-labelledby") ?? "");
  return label?.textContent ?? field.getAttribute("aria-label") ?? "";
}

export async function readElement(element: Element): Promise<boolean> {
  const secret = element.closest("[data-secret]") ?? element.querySelector("[data-secret]");
  if (secret) return saySecret(textOf(element));
  turn++;
  sayNow(textOf(element));
  return true;
}

/** Of a sheet that has just opened. Orca does not name one by itself. */
export function sayTitle(title: HTMLElement): void {
  const { reader } = preferences.value;
  if (reader === "app") {
    // Its title must not cut short a sheet that is already being said.
    if (!title.closest("dialog")?.querySelector("[data-ear], [data-told]")) readElement(title);
  } else if (reader === "own" || !title.querySelector("[data-secret]")) announce(title.textContent ?? "");
}

function arm(control: Element | null): void {
  armed?.control.removeAttribute("data-armed");
  control?.setAttribute("data-armed", "");
  armed = control && { control, words: plain(textOf(control)) };
}

function hasOwnText(element: Element): boolean {
  return [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.textContent?.trim());
}

function onTap(event: MouseEvent): void {
  touched = performance.now();
  const target = event.target as Element;
  const control = target.closest(CONTROLS);
  if (preferences.value.reader !== "app") {
    const word = !control && target.closest("[data-sounds]");
    if (word) readElement(word);
    return;
  }
  // A key press needs no second press: the control was read when it took the focus.
  const heard = !event.detail || (armed?.control === control && armed.words === plain(textOf(control)));
  if (control && (heard || control.hasAttribute("data-direct"))) {
    arm(null);
    return;
  }
  const thing = control ?? target.closest(PASSAGES) ?? (hasOwnText(target) ? target : null);
  if (!thing) return;
  if (control) {
    event.preventDefault();
    event.stopPropagation();
  }
  arm(null);
  // Nothing is chosen unheard.
  readElement(thing).then((spoken) => spoken && arm(control));
}

function onKey(event: KeyboardEvent): void {
  const moved = event.key === "Tab" || event.key.startsWith("Arrow");
  const focused = document.activeElement;
  if (moved && preferences.value.reader === "app" && focused?.matches(CONTROLS)) readElement(focused);
}

export function listenForTaps(): void {
  document.addEventListener("click", onTap, true);
  document.addEventListener("keyup", onKey);
}
