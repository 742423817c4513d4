import { colouredFor } from "../parts/colours";
import * as css from "./Confetti.module.css";

const PIECES = 36;

export function Confetti() {
  return (
    <div class={css.confetti} aria-hidden="true">
      {Array.from({ length: PIECES }, (_, index) => (
        <i
          key={index}
          style={{
            ...colouredFor(index),
            left: `${(index * 37) % 100}%`,
            "--index": (index * index * 7) % 19,
          }}
        />
      ))}
    </div>
  );
}
