import { useEffect, useState } from "preact/hooks";
import { t } from "../lines";
import type { View } from "../view";
import { Picture } from "./Picture";
import * as css from "./Clock.module.css";

export function Clock({ timer }: { timer: NonNullable<View["timer"]> }) {
  const [left, setLeft] = useState(timer.seconds);
  useEffect(() => {
    const start = performance.now();
    setLeft(timer.seconds);
    if (!timer.running) return;
    const ticking = setInterval(() => setLeft(timer.seconds - (performance.now() - start) / 1000), 250);
    return () => clearInterval(ticking);
  }, [timer]);
  const seconds = Math.max(0, Math.ceil(left));
  return (
    <span class={css.clock} role="timer" aria-label={t("time_left")}>
      <Picture of="⏳" /> {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}
