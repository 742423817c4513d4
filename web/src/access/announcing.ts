// Tells a screen reader what has changed: each thing once, and never a secret.
import { onChange } from "../changes";
import { lastTurn, said, view } from "../state/connection";
import { preferences } from "../state/preferences";
import { plain, type View } from "../view";
import { announce } from "./LiveRegion";

// A move's lines follow its view, and belong before the question that it leads to.
export const LINES_MS = 100;

function tell(words: string): void {
  if (preferences.value.reader !== "app") announce(words);
}

function questionsOf({ offers, prompt }: View): string[] {
  return [plain(offers.find(({ kind }) => kind === "admit")?.label ?? []), plain(prompt)];
}

export function announceChanges(): void {
  let turn = "";
  let asked: string[] = [];
  let toldSince: string[] = [];
  let asking = 0;
  const ask = () => {
    const questions = view.value ? questionsOf(view.value) : [];
    for (const question of questions) {
      if (!asked.includes(question) && !toldSince.includes(question)) tell(question);
    }
    [asked, toldSince, asking] = [questions, [], 0];
  };
  onChange(view, (shown) => {
    const latest = lastTurn(shown);
    if (latest && latest.id !== turn) tell(latest.words);
    turn = latest?.id ?? "";
    asking ||= setTimeout(ask, LINES_MS);
  });
  onChange(said, (lines) => {
    for (const line of lines) {
      // A reader would only talk over the table's voice, or this page's own.
      if (line.private ? preferences.value.reader !== "own" : view.value?.room.voiced) continue;
      tell(plain(line.text));
      if (asking) toldSince.push(plain(line.text));
    }
  });
}
