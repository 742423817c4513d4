import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { onChange } from "../../changes";
import { caption, reciting } from "../../sound/speaker";
import { useBeats } from "../../staging/beats";

const UNSPOKEN_STEP_MS = 1100;
const VERDICT_MS = 700;
const LONGEST_MS = 60_000;

/**
 * How far the host has come in a reveal: one step for each meaning that was guessed, then the truth, then
 * who had it. A word that everyone got is told in one line. While the host is silent, as after a reload, the steps come by themselves.
 */
export function useFollowing(meanings: number): number {
  const [step, setStep] = useState(0);
  const last = meanings + 2;
  const skipped = useBeats([LONGEST_MS]) === 1;
  const silent = !reciting.value;
  useLayoutEffect(
    () =>
      onChange(caption, (line) => {
        if (line?.cue === "guess") setStep((now) => (now < meanings ? now + 1 : now));
        else if (line?.cue === "reveal") setStep((now) => Math.max(now, meanings + 1));
        else if (line?.cue === "right" || line?.cue === "wrong") setStep(last);
      }),
    [],
  );
  useEffect(() => {
    const told = step === last - 1;
    if (step >= last || !(silent || told)) return;
    const waiting = setTimeout(() => setStep(step + 1), told ? VERDICT_MS : UNSPOKEN_STEP_MS);
    return () => clearTimeout(waiting);
  }, [silent, step]);
  return skipped ? last : step;
}
