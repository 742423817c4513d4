// What the banner at the top says, and when it has outlived its cause.

import { computed, signal } from "@preact/signals";
import { onChange } from "../changes";
import { t } from "../lines";
import { plain, type View } from "../view";
import { online, refusal, view } from "./connection";
import { writing } from "./drafts";

const READING_MS = 3000;
const LONGEST_MS = 6000;
const MS_PER_LETTER = 80;

/** A change to this phone's standing in the room, which its player did not make. */
export const tidings = signal("");

// Whatever a move is refused for, mending it changes one of these, or what the player has entered.
const circumstances = computed(() =>
  JSON.stringify([view.value?.offers.map(({ id }) => id), view.value?.seats, view.value?.settings]),
);

function clear(): void {
  refusal.value = null;
}

function takesCards({ offers }: View): boolean {
  return offers.some(({ kind }) => kind === "write_card");
}

function tidingsOf(before: View, now: View): string {
  const held = before.role === "player" && now.seats.find(({ seat }) => seat === before.seat);
  if (held && now.role === "watcher") return held.phone ? t("seat_moved") : "";
  if (held && writing.peek() && takesCards(before) && !takesCards(now)) return t("card_is_kept");
  if (!held || before.owner === now.owner) return "";
  if (now.owner === now.seat) return t("you_run_the_room");
  const heir = before.owner === before.seat && now.seats.find(({ seat }) => seat === now.owner);
  return heir ? t("they_run_the_room", { name: heir.name }) : "";
}

export function tendBanners(): void {
  let [shownAt, lapsing, fading] = [0, 0, 0];
  const lapseAfter = (milliseconds: number) => {
    clearTimeout(lapsing);
    lapsing = setTimeout(clear, shownAt + milliseconds - performance.now());
  };
  onChange(refusal, (reason) => {
    shownAt = performance.now();
    lapseAfter(LONGEST_MS + MS_PER_LETTER * plain(reason ?? []).length);
  });
  onChange(circumstances, () => lapseAfter(READING_MS));
  onChange(online, (connected) => connected && clear());
  document.addEventListener("input", clear);
  // Before the button's own work, which may be refused at once.
  document.addEventListener("click", ({ target }) => (target as Element).closest("button") && clear(), true);

  let before: View | null = null;
  onChange(view, (now) => {
    const words = before && now && tidingsOf(before, now);
    before = now;
    if (!words) return;
    tidings.value = words;
    clearTimeout(fading);
    fading = setTimeout(
      () => {
        tidings.value = "";
      },
      LONGEST_MS + MS_PER_LETTER * words.length,
    );
  });
}
