// A tap is meant for what its player saw. One that comes too soon after the screen changed is dropped.
import { computed } from "@preact/signals";
import { onChange } from "../changes";
import { keyOf } from "../view";
import { view } from "./connection";
import { sheets } from "./sheets";

// Longer than a double tap, and shorter than reading anything.
const GUARD_MS = 450;

const screen = computed(() => {
  const tasks = view.value?.offers.filter(({ aside }) => !aside).map(keyOf);
  return JSON.stringify([view.value?.stage, view.value?.seat, tasks, sheets.value]);
});

export function guardTaps(): void {
  let [changed, pressed, aimed] = [-Infinity, 0, 0];
  onChange(screen, () => {
    changed = performance.now();
  });
  const drop = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerdown", () => {
    pressed = performance.now();
  });
  addEventListener("pointermove", ({ pointerType }) => {
    if (pointerType === "mouse") aimed = performance.now();
  });
  addEventListener(
    "click",
    (event) => {
      // A key or a screen reader gives no count of clicks, and a mouse that has moved since was aimed afresh.
      const deliberate = event.detail === 0 || (event.detail === 1 && aimed > changed);
      if (!deliberate && pressed - changed < GUARD_MS && (event.target as Element).closest("button, a"))
        drop(event);
    },
    true,
  );
  addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && drop(event), true);
}
