// What a phone does unasked: buzz on its player's turn, and speak what is theirs to hear.

import { LINES_MS } from "../access/announcing";
import { offerSecret, readAloud } from "../access/reading";
import { onChange } from "../changes";
import { pagesOf } from "../contract/pages";
import { offersAt } from "../offers/placing";
import { showAnswer } from "../room/Answer";
import { play } from "../sound/speaker";
import { holdsSecrets, online, said, tell, view } from "../state/connection";
import { preferences } from "../state/preferences";
import { type Line, plain, type Text, textOfLines, type View } from "../view";

const BUZZ_MS = [120, 60, 120];

/** Names what is wanted of this seat now, if anything. */
function dutyOf(shown: View | null): string {
  if (!shown || shown.seat === null) return "";
  const request = offersAt("request", shown, false)[0];
  if (request) return request.about;
  return shown.waiting.includes(shown.seat) ? shown.stage : "";
}

function callPlayer(): void {
  navigator.vibrate?.(BUZZ_MS);
  // The question is at the top. Someone typing, or at a screen reader, is left where they are.
  if (preferences.value.reader !== "own" && document.activeElement?.tagName !== "INPUT") scrollTo(0, 0);
}

/** The question now before this seat, or nothing while it only waits. */
function questionOf(shown: View | null): Text {
  if (!shown) return [];
  const request = offersAt("request", shown, false)[0];
  if (request) return request.label;
  const asked = (["asked", "scene", "builder"] as const).some((place) =>
    offersAt(place, shown, false).some(({ aside }) => !aside),
  );
  return asked ? shown.prompt : [];
}

function askForTime(): void {
  const { reader, large } = preferences.value;
  tell("unhurried", { on: reader !== "none" || large });
}

// With no table to say the news, a seat that is read to has only its phone.
function readsTheNews(): boolean {
  return preferences.value.reader === "app" && !view.value?.room.voiced && !view.value?.room.alone;
}

let unasked: Text = [];

function ask(question: Text): void {
  // The host asks it aloud, as it would at a table.
  if (view.value?.room.alone && plain(question) === plain(view.value.prompt)) return;
  if (!readsTheNews()) {
    readAloud(question);
    return;
  }
  unasked = question;
  setTimeout(() => readNews([]), LINES_MS);
}

function readNews(news: Line[]): void {
  const isNew = unasked.length && !news.some(({ text }) => plain(text) === plain(unasked));
  const lines = isNew ? [...news, { text: unasked, voice: "host", rate: 1 }] : news;
  unasked = [];
  if (lines.length) play(lines);
}

export function payAttention(): void {
  onChange(online, askForTime);
  onChange(preferences, askForTime);
  let before: View | null = null;
  onChange(view, (now) => {
    if (dutyOf(now) && dutyOf(now) !== dutyOf(before)) callPlayer();
    const changed = plain(questionOf(now)) !== plain(questionOf(before));
    const told = (now && pagesOf(now.game).readOnArrival?.(now, before)) ?? (changed ? questionOf(now) : []);
    if (told.length) ask(told);
    before = now;
  });
  onChange(said, (lines) => {
    const own = lines.filter((line) => line.private);
    if (readsTheNews()) readNews(lines.filter((line) => !line.private));
    if (!own.length) return;
    const [shown, { reader }] = [showAnswer(own), preferences.value];
    if (reader === "own") return;
    if (own.every(({ harmless }) => harmless) || !holdsSecrets() || !textOfLines(own).length) play(own);
    else if (!shown || reader === "app") offerSecret(textOfLines(own));
  });
}
