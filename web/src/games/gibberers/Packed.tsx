import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import * as css from "./Packed.module.css";

function pack(frame: HTMLElement, steps: number): void {
  const content = frame.firstElementChild as HTMLElement;
  const fits = () => content.offsetHeight <= frame.clientHeight + 1;
  const spare = [...content.querySelectorAll<HTMLElement>("[data-worth]")];
  for (const item of spare) item.hidden = false;
  for (let step = 0; step < steps; step++) {
    frame.dataset.step = String(step);
    if (fits()) return;
  }
  for (const item of spare.sort((one, other) => Number(one.dataset.worth) - Number(other.dataset.worth))) {
    item.hidden = true;
    if (fits()) return;
  }
}

interface Props {
  class: string;
  /** How many ever tighter looks the styles have for it, by `data-step`. */
  steps: number;
  children: ComponentChildren;
}

/** Fits without text growing too small: at its tightest, it leaves out the items of least `data-worth`. */
export function Packed({ class: name, steps, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => pack(frame.current as HTMLElement, steps));
  useLayoutEffect(() => {
    const outer = frame.current as HTMLElement;
    let due = 0;
    const sizes = new ResizeObserver(() => {
      cancelAnimationFrame(due);
      due = requestAnimationFrame(() => pack(outer, steps));
    });
    sizes.observe(outer);
    sizes.observe(outer.firstElementChild as HTMLElement);
    return () => {
      cancelAnimationFrame(due);
      sizes.disconnect();
    };
  }, [steps]);
  return (
    <div class={`${css.packed} ${name}`} ref={frame}>
      <div>{children}</div>
    </div>
  );
}
