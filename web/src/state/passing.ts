// Whether what a line is about is still on the screen.
import { type Line, plain } from "../view";
import { view } from "./connection";

export interface Occasion {
  stage: string;
  prompt: string;
}

/** A move's view comes before its lines, so this is theirs as they arrive. */
export function occasionNow(): Occasion {
  return { stage: view.value?.stage ?? "", prompt: plain(view.value?.prompt ?? []) };
}

export function hasPassed({ until }: Pick<Line, "until">, then: Occasion): boolean {
  const now = occasionNow();
  return now.stage !== then.stage || (until === "prompt" && now.prompt !== then.prompt);
}
