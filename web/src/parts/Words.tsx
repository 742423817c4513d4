import { t } from "../lines";
import { sayNow } from "../sound/speaker";
import type { Text, Word } from "../view";
import { Picture } from "./Picture";
import "./Words.css";

/** An invented word. It carries its sounds, so that a tap or "read to me" says it rightly. */
export function Spelt({ word }: { word: Word }) {
  return (
    <bdi class="word" data-sounds={word.sounds} translate={false}>
      {word.spelling}
    </bdi>
  );
}

export function Said({ text }: { text: Text }) {
  return <>{text.map((part) => (typeof part === "string" ? part : <Spelt word={part} />))}</>;
}

/** An invented word as a button: the app says it, whatever a screen reader makes of its spelling. */
export function Hear({ word }: { word: Word }) {
  return (
    <button
      type="button"
      class="hear"
      data-direct
      aria-label={t("hear", { word: word.spelling })}
      onClick={() => sayNow([word])}
    >
      <Spelt word={word} />
      <Picture of="🔊" />
    </button>
  );
}

export function Tiles({ letters }: { letters: string }) {
  return (
    <span class="tiles" role="img" aria-label={letters}>
      {[...letters].map((letter, index) => (
        <span class="tile" key={index} style={{ "--index": index }}>
          {letter}
        </span>
      ))}
    </span>
  );
}
