import { Cell, useCell } from "../cell";
import { t } from "../lines";
import { Said } from "../parts/Words";
import type { Text } from "../protocol";
import { said } from "./connection";

const MOST_KEPT = 100;

/** What the host has said, newest first. Each entry is the lines that came together. */
export const transcript = new Cell<{ number: number; text: Text }[]>([]);

said.watch((lines) => {
  const text = ([] as Text).concat(
    ...lines.filter((line) => line.text.length).map((line) => [...line.text, " "]),
  );
  const number = (transcript.value[0]?.number ?? 0) + 1;
  if (text.length) transcript.set([{ number, text }, ...transcript.value].slice(0, MOST_KEPT));
});

export function Transcript() {
  const entries = useCell(transcript);
  if (!entries.length) return <p>{t("nothing_said")}</p>;
  return (
    <ol class="rows">
      {entries.map(({ number, text }) => (
        <li key={number}>
          <p>
            <Said text={text} />
          </p>
        </li>
      ))}
    </ol>
  );
}
