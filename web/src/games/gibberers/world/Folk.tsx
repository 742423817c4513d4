import type { ComponentChildren } from "preact";
import { Picture } from "../../../parts/Picture";
import { FOLK, Gibberer } from "./Landscape";
import * as css from "./Folk.module.css";

/** One of the people, close up, perhaps with something on their mind. */
export function Figure({ who, thought }: { who: number; thought?: string }) {
  return (
    <span class={css.figure}>
      {thought && <Picture of={thought} />}
      <svg viewBox="-20 -48 40 50" aria-hidden="true">
        <Gibberer colour={FOLK[who] as string} />
      </svg>
    </span>
  );
}

export function Folk({ thoughts }: { thoughts: string[] }) {
  return (
    <div class={css.says}>
      {thoughts.map((thought, who) => (
        <Figure key={who} who={who} thought={thought} />
      ))}
    </div>
  );
}

export function Says({
  children,
  ...figure
}: {
  who: number;
  thought?: string;
  children: ComponentChildren;
}) {
  return (
    <div class={css.says}>
      <Figure {...figure} />
      {children}
    </div>
  );
}

export const WORDLESS = ["🔥", "❓", "🍖"];
export const EAGER = ["🎓", "👂", "💬"];
