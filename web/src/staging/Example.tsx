// A room's first game opens with a worked example. It is the table's alone: play is open all the while.

import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { onChange } from "../changes";
import { pagesOf } from "../contract/pages";
import type { Slide } from "../contract/shapes";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { Fit } from "../parts/Fit";
import { Said } from "../parts/Words";
import { caption, hush, play, reciting } from "../sound/speaker";
import { online, said, tell, view } from "../state/connection";
import { type Occasion, occasionNow } from "../state/passing";
import { recall, remember } from "../storage";
import type { Line, View } from "../view";
import * as css from "./Example.module.css";

const BREATH_SECONDS = 0.7;

export const example = signal<{ slides: Slide[]; lines: Line[] } | null>(null);
export const examplesWanted = signal(recall("localStorage", "examples", true));
// What the host says meanwhile, to be said afterwards.
const held: [Line[], Occasion][] = [];

export function wantExamples(wanted: boolean): void {
  examplesWanted.value = wanted;
  remember("localStorage", "examples", wanted);
}

export function showExample(shown: View): void {
  const slides = pagesOf(shown.game).example?.(shown);
  if (!slides?.length) return;
  const lines = slides.map(({ say }) => ({ text: say, voice: "host", rate: 1, pause: BREATH_SECONDS }));
  hush();
  example.value = { slides, lines };
  play(lines);
}

function finish(): void {
  example.value = null;
  caption.value = null;
  for (const [lines, occasion] of held.splice(0)) play(lines, occasion);
}

function isFirstGame(before: View | null, now: View): boolean {
  const begins = before && (!before.game || before.phase === "over") && now.game && now.phase !== "over";
  if (!begins || !(now.role === "table" || now.room.alone) || !examplesWanted.value) return false;
  const seen = recall<string[]>("localStorage", `examples:${now.room.code}`, []);
  remember("localStorage", `examples:${now.room.code}`, [...new Set([...seen, now.game])]);
  return !seen.includes(now.game ?? "");
}

/** Plays those of the host's lines that belong to the show, after the example if there is one. */
export function playLinesAndExamples(belongs: (line: Line) => boolean): void {
  let before: View | null = null;
  onChange(view, (now) => {
    if (now && isFirstGame(before, now)) showExample(now);
    else if (example.value && (now?.stage !== before?.stage || now?.paused)) {
      hush();
    }
    before = now;
  });
  onChange(said, (all) => {
    const lines = all.filter(belongs);
    if (lines.length) example.value ? held.push([lines, occasionNow()]) : play(lines);
  });
  // Later, so that the speaker has finished with the lines that it was given.
  onChange(reciting, (still) => still || (example.value && Promise.resolve().then(finish)));
  onChange(example, (on) => tell("example", { on: Boolean(on) }));
  onChange(online, () => example.value && tell("example", { on: true }));
}

export function Example({ view: { room } }: { view: View }) {
  if (!example.value) return null;
  const { slides, lines } = example.value;
  const at = Math.max(0, lines.indexOf(caption.value as Line));
  return (
    <section class="example" aria-labelledby="example">
      <h2 id="example" class="shout">
        {t("example")}
      </h2>
      <Fit key={at} class={`${css.board} enter-pop`}>
        {slides[at]?.show}
      </Fit>
      <p class={css.spoken} aria-live="polite">
        <Said text={slides[at]?.say ?? []} />
      </p>
      <div class="chips">
        <span
          class={css.steps}
          role="img"
          aria-label={t("step_of", { number: at + 1, count: slides.length })}
        >
          {slides.map((_, index) => (
            <i key={index} class={index <= at ? "reached" : undefined} />
          ))}
        </span>
        <Button look="main" picture="⏩" data-anchor onClick={hush}>
          {t("skip_example")}
        </Button>
        {room.microphones > 0 && <p class="note">{t("or_say", { code: t("stop_phrase") })}</p>}
      </div>
    </section>
  );
}

/** What a phone shows meanwhile. The example ends early only once every phone has asked. */
export function SkipExample() {
  const [asked, setAsked] = useState(false);
  const skip = () => {
    setAsked(true);
    tell("example", { on: false });
  };
  return (
    <Button
      look="main"
      picture="⏩"
      data-anchor
      unavailable={asked ? t("others_watch") : undefined}
      onClick={skip}
    >
      {t("skip_example")}
    </Button>
  );
}
