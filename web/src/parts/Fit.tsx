import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./Fit.css";

const SMALLEST = 0.3;
const TRIES = 6;

function shrinkToFit(frame: HTMLElement, content: HTMLElement, largest: number): void {
  const fitsAt = (scale: number) => {
    content.style.fontSize = `max(${scale}em, var(--floor, 0px))`;
    return content.offsetHeight <= frame.clientHeight && content.scrollWidth <= frame.clientWidth + 1;
  };
  if (fitsAt(largest)) return;
  let [small, large] = [SMALLEST, largest];
  for (let tries = 0; tries < TRIES; tries++) {
    const middle = (small + large) / 2;
    if (fitsAt(middle)) small = middle;
    else large = middle;
  }
  fitsAt(small);
}

/** Shrinks its content, which must be sized in ems, from the style's `--largest` scale until it fits. */
export function Fit({ class: name, children }: { class: string; children: ComponentChildren }) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const outer = frame.current as HTMLElement;
    const content = outer.firstElementChild as HTMLElement;
    const largest = () => Number(getComputedStyle(outer).getPropertyValue("--largest")) || 1;
    const fit = () => shrinkToFit(outer, content, largest());
    // Once a frame, however many views arrive in it.
    let due = 0;
    const fitSoon = () => {
      cancelAnimationFrame(due);
      due = requestAnimationFrame(fit);
    };
    const changes = new MutationObserver(fitSoon);
    const sizes = new ResizeObserver(fitSoon);
    changes.observe(outer, { childList: true, characterData: true, subtree: true });
    sizes.observe(outer);
    sizes.observe(content);
    fitSoon();
    return () => {
      cancelAnimationFrame(due);
      changes.disconnect();
      sizes.disconnect();
    };
  }, []);
  return (
    <div class={`fit ${name}`} ref={frame}>
      <div>{children}</div>
    </div>
  );
}
