import type { ComponentChildren } from "preact";
import { Picture } from "../parts/Picture";
import { useBeats } from "./beats";
import { Confetti } from "./Confetti";
import "./Moment.css";

interface Props {
  title: ComponentChildren;
  picture?: string;
  cue?: string;
  confetti?: boolean;
  /** Milliseconds before it comes, and that it stays. */
  delay?: number;
  lasts?: number;
  children?: ComponentChildren;
}

/**
 * Takes over the screen for a breath as it appears, and lets taps through. Reduced motion and screen
 * readers go without, so the scene under it must tell the same news.
 */
export function Moment({
  title,
  picture = "",
  cue = "",
  confetti,
  delay = 0,
  lasts = 2600,
  children,
}: Props) {
  if (useBeats([[delay, cue], lasts]) !== 1) return null;
  return (
    <div class="moment" aria-hidden="true" style={{ "--lasts": `${lasts}ms` }}>
      {confetti && <Confetti />}
      <div class="stack centred">
        <Picture of={picture} />
        <p class="shout">{title}</p>
        {children}
      </div>
    </div>
  );
}
