const FOCUSABLE = "button, a[href], input, summary";
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function topLayer(): Element {
  return [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
}

/** Puts the focus on the question that is now being asked. */
export function focusQuestion(options?: FocusOptions): void {
  const layer = topLayer();
  const anchor =
    layer.querySelector<HTMLElement>("[data-anchor]") ?? layer.querySelector<HTMLElement>("[data-title]");
  if (anchor && !anchor.matches(FOCUSABLE)) anchor.tabIndex = -1;
  anchor?.focus(options);
}

/** Focus moves only when its control has gone, and then to the question that is now being asked. */
export function keepFocus(): void {
  let last: HTMLElement | null = null;
  document.addEventListener("focusin", (event) => {
    last = event.target as HTMLElement;
  });
  // Some screen readers activate by pointer events, on a control that has the focus already or never takes it.
  document.addEventListener("pointerdown", ({ target }) => {
    last = (target as Element).closest<HTMLElement>("button");
  });
  new MutationObserver(() => {
    if (!last || document.activeElement !== document.body) return;
    if (last.isConnected) last.focus({ preventScroll: true });
    else focusQuestion({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}

/** Lets a TV's remote move between controls: each arrow goes to the nearest one that way. */
export function followArrows(): void {
  document.addEventListener("keydown", (event) => {
    const direction = DIRECTIONS[event.key];
    const from = document.activeElement;
    if (!direction || !from || event.altKey) return;
    const [across, down] = direction;
    if (from instanceof HTMLInputElement && across && from.value) return;
    const controls = [...topLayer().querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
      (control) => control !== from && control.offsetWidth,
    );
    const origin = from.getBoundingClientRect();
    const gap = (start: number, end: number, otherStart: number, otherEnd: number) =>
      Math.max(0, otherStart - end, start - otherEnd);
    const cost = (control: HTMLElement) => {
      const box = control.getBoundingClientRect();
      const x = (box.left + box.right - origin.left - origin.right) / 2;
      const y = (box.top + box.bottom - origin.top - origin.bottom) / 2;
      const gapX = gap(origin.left, origin.right, box.left, box.right);
      const gapY = gap(origin.top, origin.bottom, box.top, box.bottom);
      const [ahead, aside] = across ? [gapX, gapY] : [gapY, gapX];
      return x * across + y * down > 0 && ahead > 0 ? ahead + 3 * aside + Math.hypot(x, y) / 100 : Infinity;
    };
    const next = from.matches(FOCUSABLE)
      ? controls
          .filter((control) => cost(control) < Infinity)
          .sort((one, other) => cost(one) - cost(other))[0]
      : (controls.find((control) => control.closest(".offers")) ?? controls[0]);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}
