import { t } from "../../lines";
import { Picture } from "../../parts/Picture";
import { Avatar, nameOf } from "../../parts/Player";
import * as css from "./Crowd.module.css";

const MARKS = { done: "👍", awaited: "⏳", right: "✔️", wrong: "❌" };
export type Marked = [seat: number, mark: keyof typeof MARKS];

export function doneOrAwaited(done: number[], awaited: number[]): Marked[] {
  return [...done.map((seat): Marked => [seat, "done"]), ...awaited.map((seat): Marked => [seat, "awaited"])];
}

/** Everyone who is being asked the same thing, and how each stands. */
export function Crowd({ marked }: { marked: Marked[] }) {
  const told = marked.map(([seat, mark]) => t(`crowd_${mark}`, { name: nameOf(seat) }));
  if (!marked.length) return null;
  return (
    <p class={css.crowd} role="img" aria-label={told.join(", ")}>
      {marked.map(([seat, mark]) => (
        <span key={seat} class={mark === "awaited" ? css.awaited : ""}>
          <Avatar seat={seat} />
          <Picture of={MARKS[mark]} />
        </span>
      ))}
    </p>
  );
}
