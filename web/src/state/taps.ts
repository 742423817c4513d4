// A tap is meant for what its player saw. One that comes too soon after the screen changed is dropped,
// and so is the second of a key's two presses, if it would do something else than the first.
import { computed } from "@preact/signals";
import { onChange } from "../changes";
import { keyOf } from "../view";
import { view } from "./connection";
import { sheets } from "./sheets";

// Longer than a double tap, and shorter than reading anything.
const GUARD_MS = 450;
// A remote's OK is pressed twice more slowly than a finger taps.
const DOUBLE_PRESS_MS = 700;

const screen = computed(() => {
  const tasks = view.value?.offers.filter(({ aside }) => !aside).map(keyOf);
  return JSON.stringify([view.value?.stage, view.value?.seat, tasks, sheets.value]);
});

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export function guardTaps(): void {
  let [changed, pressed, aimed] = [-Infinity, 0, 0];
  onChange(screen, () => {
    changed = performance.now();
  });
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
}

export function guardKeys(): void {
  let last: { at: number; on: EventTarget | null; screen: string } | null = null;
  const press = (event: Event) => {
    const [first, at] = [last, performance.now()];
    const isSecond = first && at - first.at < DOUBLE_PRESS_MS;
    const strays = isSecond && (first.on !== event.target || first.screen !== screen.value);
    last = strays ? { ...first, at } : { at, on: event.target, screen: screen.value };
    if (strays) drop(event);
  };
  const aim = () => {
    last = null;
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.repeat && ["Enter", "Escape"].includes(event.key)) drop(event);
    // Escape closes one sheet after another, and with none open it skips the staging.
    else if (event.key === "Escape" && !sheets.value.length) press(event);
    else if (event.key === "Escape") last = { at: performance.now(), on: null, screen: "" };
    else if (event.key !== "Enter" && event.key !== " ") aim();
  };
  addEventListener("keydown", onKey, true);
  addEventListener("input", aim, true);
  addEventListener("pointerdown", aim, true);
  addEventListener("click", (event) => event.isTrusted && !event.detail && press(event), true);
}
