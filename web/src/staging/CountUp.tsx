import { type Beat, useBeats } from "./beats";
import { Cued } from "./Cued";
import * as css from "./CountUp.module.css";

const STEP_MS = 700;

export interface Reason {
  by: number;
  why: string;
}

export function signed(number: number): string {
  return number < 0 ? `−${-number}` : `+${number}`;
}

interface Props {
  from?: number;
  reasons: Reason[];
  /** Milliseconds before the first reason. */
  delay?: number;
  /** For all but one of several that count together. */
  silent?: boolean;
}

/** A score that moves one reason at a time. */
export function CountUp({ from = 0, reasons, delay = STEP_MS, silent }: Props) {
  const passed = useBeats(
    reasons.map(({ by }, index): Beat => [index ? STEP_MS : delay, silent ? "" : by < 0 ? "loss" : "gain"]),
  );
  const total = reasons.slice(0, passed).reduce((sum, { by }) => sum + by, from);
  return (
    <div class="count-up row wrapping">
      {reasons.map(({ by, why }, index) => (
        <Cued key={index} when={index < passed} class={by < 0 ? `reason ${css.loss}` : "reason"}>
          <strong>{signed(by)}</strong> {why}{" "}
        </Cued>
      ))}
      <strong key={total} class="total enter-stamp">
        {String(total).replace("-", "−")}
      </strong>
    </div>
  );
}
