// The dictionary that lies open on the TV.
import type { ComponentChildren } from "preact";
import { Clock } from "../../parts/Clock";
import { Fit } from "../../parts/Fit";
import type { View } from "../../view";
import * as css from "./Book.module.css";

/** A new `key` turns the page. */
export function Book({ children }: { children: ComponentChildren }) {
  return (
    <div class={css.book}>
      {children}
      <span class={css.turningLeaf} aria-hidden="true" />
    </div>
  );
}

interface LeafProps {
  head: ComponentChildren;
  timer?: View["timer"];
  children: ComponentChildren;
}

export function Leaf({ head, timer, children }: LeafProps) {
  return (
    <div class={css.leaf}>
      <p class={css.runningHead}>
        {head} {timer && <Clock timer={timer} />}
      </p>
      <Fit class={css.typeArea}>{children}</Fit>
    </div>
  );
}

export function Stamp({ tone, children }: { tone: "good" | "bad"; children: ComponentChildren }) {
  return <strong class={`rubber-stamp inked-${tone}`}>{children}</strong>;
}
