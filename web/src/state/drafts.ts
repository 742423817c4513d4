import { useState } from "preact/hooks";
import { recall, remember } from "../storage";
import { claim, view } from "./connection";

/** A half-made choice. It outlives redrawing and reloading, and lapses with the view's stage. */
export function useDraft<Value>(key: string, empty: Value): [Value, (value: Value) => void] {
  const stage = `${claim.value.room}/${view.value?.stage}/${key}`;
  const [draft, setDraft] = useState(() => recall("sessionStorage", `draft:${key}`, { stage, value: empty }));
  const change = (value: Value) => {
    setDraft({ stage, value });
    remember("sessionStorage", `draft:${key}`, { stage, value });
  };
  return [draft.stage === stage ? draft.value : empty, change];
}
