// "Read to me": the first tap on anything speaks it, and a second tap chooses it.
import { signal } from "@preact/signals";
import { onChange } from "../changes";
import { t } from "../lines";
import { pause } from "../sound/context";
import { hush, sayNow } from "../sound/speaker";
import { holdsSecrets, refusal, view } from "../state/connection";
import { preferences } from "../state/preferences";
import { plain, type Text } from "../view";
import { announce } from "./LiveRegion";

const CONTROLS = "button, a[href], summary";
const PASSAGES = "input, textarea, select, label, li, p, tr, dt, dd, figure, h1, h2, h3, h4, [role=img]";
const LIFT_TO_EAR_MS = 1200;

/** The secret that waits for "at my ear". */
export const heldBack = signal<Text | null>(null);
// Earbuds stay in. Any other answer lasts for one seat's phase.
let privacy: "unasked" | "declined" | "at the ear" | "earbuds" = "unasked";
let answeredIn = "";
let armed: { control: Element; words: string } | null = null;

onChange(view, (shown) => {
  const moment = `${shown?.seat}/${shown?.phase}`;
  if (moment === answeredIn) return;
  answeredIn = moment;
  heldBack.value = null;
  if (privacy !== "earbuds") privacy = "unasked";
});

onChange(refusal, (reason) => reason && readAloud(reason, holdsSecrets()));

/** Speaks to this seat alone, once it is safe to. */
export function saySecret(text: Text): void {
  // A table holds a secret only after the others have stepped out.
  if (view.value?.role === "table" || privacy === "earbuds") sayNow(text);
  else if (privacy === "at the ear") sayNow(text, { quiet: true });
  else {
    heldBack.value = text;
    if (preferences.value.reader !== "own") sayNow([t("ear_ask")]);
  }
}

/** For a secret that the player did not ask to hear: once they have said no, they are not asked again. */
export function offerSecret(text: Text): void {
  if (privacy !== "declined") saySecret(text);
}

export async function answerEar(answer: typeof privacy): Promise<void> {
  const text = heldBack.value;
  privacy = answer;
  heldBack.value = null;
  hush();
  if (answer === "at the ear") await pause(LIFT_TO_EAR_MS);
  if (text && privacy === answer && answer !== "declined") saySecret(text);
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

export function readElement(element: Element): void {
  const secret = element.closest("[data-secret]") ?? element.querySelector("[data-secret]");
  (secret ? saySecret : sayNow)(textOf(element));
}

/** Of a sheet that has just opened. Orca does not name one by itself. */
export function sayTitle(title: HTMLElement): void {
  const { reader } = preferences.value;
  if (reader === "app") {
    // Its title must not cut short a sheet that is already being said.
    if (!title.closest("dialog")?.querySelector("[data-ear], [data-told]")) readElement(title);
  } else if (reader === "own" || !title.querySelector("[data-secret]")) announce(title.textContent ?? "");
}

function asksAboutTheEar(element: Element): boolean {
  return Boolean(element.closest("dialog")?.querySelector("[data-ear]"));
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
  readElement(thing);
  // Nothing is chosen unheard.
  arm(heldBack.value && !asksAboutTheEar(thing) ? null : control);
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
