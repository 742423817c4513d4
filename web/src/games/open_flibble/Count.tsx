import { useLayoutEffect, useState } from "preact/hooks";
import { onChange } from "../../changes";
import { t } from "../../lines";
import { caption } from "../../sound/speaker";
import { useBeats } from "../../staging/beats";
import { Cued } from "../../staging/Cued";
import * as css from "./Turn.module.css";

const BEAT_MS = 420;

function Numbers({ shown }: { shown: number }) {
  return (
    <div class={`${css.count} row midway`} aria-hidden="true">
      {[1, 2, 3].map((number) => (
        <Cued key={number} when={number <= shown} entrance="stamp">
          {number}
        </Cued>
      ))}
    </div>
  );
}

function Counting() {
  return <Numbers shown={1 + useBeats([BEAT_MS, BEAT_MS])} />;
}

/** The count of three, in time with the host's, which is the one line of a turn with that cue. */
export function Count() {
  const [begun, setBegun] = useState(false);
  useLayoutEffect(() => onChange(caption, (line) => line?.cue === "guess" && setBegun(true)), []);
  return (
    <div class="centred-text">
      <p class="bold">{t("on_three")}</p>
      {begun ? <Counting /> : <Numbers shown={0} />}
    </div>
  );
}
