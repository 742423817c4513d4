import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { recall, remember } from "../storage";
import { claim, online, tell, view } from "./connection";

/** How long a draft is kept. */
type Span = "stage" | "round" | "room";

function spanNow(span: Span): string {
  const { stage = "", board } = view.value ?? {};
  // A stage begins with the number of the room's game.
  const round = `${Number.parseInt(stage, 10)}.${(board as { round?: number } | null)?.round}`;
  return { stage, round, room: "" }[span];
}

/** A half-made choice. It outlives redrawing and reloading. */
export function useDraft<Value>(
  key: string,
  empty: Value,
  span: Span = "stage",
): [Value, (value: Value) => void] {
  const stage = `${claim.value.room}/${spanNow(span)}/${key}`;
  const [draft, setDraft] = useState(() => recall("sessionStorage", `draft:${key}`, { stage, value: empty }));
  const change = (value: Value) => {
    setDraft({ stage, value });
    remember("sessionStorage", `draft:${key}`, { stage, value });
  };
  return [draft.stage === stage ? draft.value : empty, change];
}

/** Whether this page shows something that its player is still writing. */
export const writing = signal(false);

/** Has the host tell the others meanwhile, so that nobody starts without them. */
export function useWriting(begun: boolean): void {
  const on = begun && online.value;
  useEffect(() => {
    if (!on) return;
    const report = (now: boolean) => {
      writing.value = now;
      tell("writing", { on: now });
    };
    report(true);
    return () => report(false);
  }, [on]);
}
