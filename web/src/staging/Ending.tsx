import type { Ending as Parts } from "../contract/pages";
import { Awards } from "./Awards";
import { Confetti } from "./Confetti";
import { Feature, Reel, useClip } from "./Reel";

/** On a TV the reel takes the stage while it is told. A phone has all of it, to scroll through. */
export function Ending({ result, awards, reel = [], tv }: Parts & { tv?: boolean }) {
  const clip = useClip(tv ? reel : []);
  return (
    <>
      <Confetti />
      {clip && <Feature key={reel.indexOf(clip)} clip={clip} />}
      <div class={clip ? "unseen" : "stack"}>
        <div class="stack centred">{result}</div>
        <Awards awards={awards} />
      </div>
      <Reel clips={reel} unseen={tv} />
    </>
  );
}
