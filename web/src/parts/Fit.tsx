import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const SMALLEST = 0.3;
const TRIES = 6;

function shrinkToFit(frame: HTMLElement, content: HTMLElement): void {
  const fitsAt = (scale: number) => {
    content.style.fontSize = `${scale}em`;
    return content.offsetHeight <= frame.clientHeight;
  };
  if (fitsAt(1)) return;
  let [small, large] = [SMALLEST, 1];
  for (let tries = 0; tries < TRIES; tries++) {
    const middle = (small + large) / 2;
    if (fitsAt(middle)) small = middle;
    else large = middle;
  }
  fitsAt(small);
}

/** Shrinks its content, which must be sized in ems, until it fits. A frame free to grow leaves it be. */
export function Fit({ class: name, children }: { class: string; children: ComponentChildren }) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const outer = frame.current as HTMLElement;
    const fit = () => shrinkToFit(outer, outer.firstElementChild as HTMLElement);
    const changes = new MutationObserver(fit);
    const sizes = new ResizeObserver(() => requestAnimationFrame(fit));
    changes.observe(outer, { childList: true, characterData: true, subtree: true });
    sizes.observe(outer);
    sizes.observe(outer.firstElementChild as HTMLElement);
    fit();
    return () => {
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
