import type { Ending as Parts } from "../contract/pages";
import { Awards } from "./Awards";
import { Confetti } from "./Confetti";

export function Ending({ result, awards }: Parts) {
  return (
    <>
      <Confetti />
      <div class="result stack centred">{result}</div>
      <Awards awards={awards} />
    </>
  );
}
