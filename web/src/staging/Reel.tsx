import { useLayoutEffect, useState } from "preact/hooks";
import { onChange } from "../changes";
import type { Clip } from "../contract/shapes";
import { t } from "../lines";
import { Picture } from "../parts/Picture";
import { Spelt } from "../parts/Words";
import { caption, reciting } from "../sound/speaker";
import type { Line } from "../view";
import * as css from "./Reel.module.css";

function tells(line: Line | null, { word }: Clip): boolean {
  return Boolean(line?.text.some((part) => typeof part !== "string" && part.spelling === word.spelling));
}

/** The clip that the host is telling. Each has one turn, since an award may name its word again. */
export function useClip(clips: Clip[]): Clip | undefined {
  const [at, setAt] = useState(-1);
  useLayoutEffect(() => {
    let told = -1;
    const follow = (line: Line | null) => {
      const next = clips.findIndex((clip, place) => place > told && tells(line, clip));
      told = Math.max(told, next);
      setAt(next);
    };
    return onChange(caption, follow);
  }, []);
  return reciting.value ? clips[at] : undefined;
}

function Shown({ clip: { title, word, meaning, picture = "", note } }: { clip: Clip }) {
  return (
    <>
      <h3 class="lettered">{title}</h3>
      <Picture of={picture} />
      <Spelt word={word} />
      <p class="bold">{meaning}</p>
      {note && <p class={css.remark}>{note}</p>}
    </>
  );
}

/** It only shows what the host is saying, and a screen reader has the whole reel instead. */
export function Feature({ clip }: { clip: Clip }) {
  return (
    <div class={`${css.clip} ${css.feature} paper enter-flip`} aria-hidden="true">
      <Shown clip={clip} />
    </div>
  );
}

export function Reel({ clips, unseen }: { clips: Clip[]; unseen?: boolean }) {
  if (!clips.length) return null;
  return (
    <ol class={unseen ? "unseen" : "stack"} aria-label={t("reel")}>
      {clips.map((clip, place) => (
        <li key={place} class={`${css.clip} paper`}>
          <Shown clip={clip} />
        </li>
      ))}
    </ol>
  );
}
