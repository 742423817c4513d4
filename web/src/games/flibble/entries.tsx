// Words and definitions, set as a dictionary sets them.
import type { ComponentChildren } from "preact";
import type { Board, Coinage } from "../../generated/flibble";
import { t } from "../../lines";
import { Picture } from "../../parts/Picture";
import { Avatar } from "../../parts/Player";
import { Hear, Spelt } from "../../parts/Words";
import { sayNow } from "../../sound/speaker";
import type { Word } from "../../view";
import * as css from "./entries.module.css";

// biome-ignore format: a table
const IPA: Record<string, string> = {
  AA: "ɑ", AE: "æ", AH: "ʌ", AH0: "ə", AO: "ɔ", AW: "aʊ", AY: "aɪ", CH: "tʃ", DH: "ð", EH: "ɛ", ER: "ər",
  EY: "eɪ", HH: "h", IH: "ɪ", IY: "i", JH: "dʒ", NG: "ŋ", OW: "oʊ", OY: "ɔɪ", SH: "ʃ", TH: "θ", UH: "ʊ",
  UW: "u", Y: "j", ZH: "ʒ",
};

function phonetic({ sounds }: Word): string {
  const letter = (sound: string) => IPA[sound] ?? sound.toLowerCase();
  return sounds
    .split(" ")
    .map((sound) => IPA[sound] ?? letter(sound.replace(/\d/, "")))
    .join("");
}

/** The board remembers the name of someone who has left the room. */
export function nameOn(board: Board, seat: number): string {
  return board.standings.find((standing) => standing.seat === seat)?.name ?? "";
}

/** What the app did in someone's place is not theirs. */
export function byline(name: string, standIn = false): string {
  return standIn ? t("stand_in", { name }) : name;
}

export function Stars({ count }: { count: number }) {
  if (!count) return null;
  return (
    <span key={count} class="bold enter-stamp" role="img" aria-label={t("stars", { count })}>
      <Picture of="⭐" />
      {count > 1 && count}
    </span>
  );
}

export function Author({ board, seat, standIn }: { board: Board; seat: number; standIn?: boolean }) {
  return (
    <span class="player">
      <Avatar seat={seat} />
      <bdi class="name">{byline(nameOn(board, seat), standIn)}</bdi>
    </span>
  );
}

export function Headword({ word }: { word: Word }) {
  return (
    <div class="lemma wrapping">
      <button
        type="button"
        class="headword"
        data-direct
        aria-label={t("hear", { word: word.spelling })}
        onClick={() => sayNow([word], { voice: "flat" })}
      >
        <Spelt word={word} />
      </button>{" "}
      <span class={css.phonetic} aria-hidden="true">
        /{phonetic(word)}/
      </span>
    </div>
  );
}

/** A definition with its key word picked out. */
export function Keyed({ text, keyWord = "" }: { text: string; keyWord?: string }) {
  // A key word is all letters, so it is safe in a pattern.
  const found = keyWord && new RegExp(`(^|[^a-z])(${keyWord})(?![a-z])`, "i").exec(text);
  if (!found) return <>{text}</>;
  const end = found.index + found[0].length;
  const start = end - keyWord.length;
  return (
    <>
      {text.slice(0, start)}
      <mark>{text.slice(start, end)}</mark>
      {text.slice(end)}
    </>
  );
}

type Senses = Pick<Board, "definitions" | "key_words">;

export function Numbered({ board, number }: { board: Senses; number: number }) {
  return (
    <>
      <span class={css.senseNumber}>{number}</span>{" "}
      <span class="sense-text">
        <Keyed text={board.definitions[number - 1] ?? ""} keyWord={board.key_words[number - 1]} />
      </span>
    </>
  );
}

/** `lit` is the text that the host is now reading. */
export function Definitions({ board, lit = "" }: { board: Senses; lit?: string }) {
  return (
    <ol class="senses" aria-label={t("definitions")}>
      {board.definitions.map((definition, index) => (
        <li key={index} class={lit.includes(definition) ? css.beingRead : ""} style={{ "--index": index }}>
          <Numbered board={board} number={index + 1} />
        </li>
      ))}
    </ol>
  );
}

export function alphabetical(coinages: Coinage[]): Coinage[] {
  return [...coinages].sort((one, other) => one.word.spelling.localeCompare(other.word.spelling));
}

interface EntriesProps {
  coinages: Coinage[];
  credit?: (made: Coinage) => ComponentChildren;
  /** Whether each word is a button that says it. */
  audible?: boolean;
}

export function Entries({
  coinages,
  credit = ({ author, stand_in }) => byline(author, stand_in),
  audible,
}: EntriesProps) {
  return (
    <ul class="lexicon" aria-label={t("words")}>
      {alphabetical(coinages).map((made, index) => (
        <li key={index} class={made.disqualified ? css.struck : ""} style={{ "--index": index }}>
          {audible ? <Hear word={made.word} /> : <Spelt word={made.word} />} {made.definition}{" "}
          <bdi class="note">
            —&nbsp;{credit(made)} {made.disqualified && `(${t("disqualified")})`}
          </bdi>{" "}
          <Stars count={made.stars} />
        </li>
      ))}
    </ul>
  );
}
