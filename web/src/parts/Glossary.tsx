// Invented words with their pictures and meanings: alone, in a sentence, or to choose from.

import { useId, useState } from "preact/hooks";
import type { Gloss } from "../contract/shapes";
import { t } from "../lines";
import { sayNow } from "../sound/speaker";
import { Picture } from "./Picture";
import { Spelt } from "./Words";
import * as css from "./Glossary.module.css";

export function Glossed({ gloss, whole }: { gloss: Gloss; whole?: boolean }) {
  return (
    <>
      <Picture of={gloss.picture} />
      <span class={css.gloss}>
        <Spelt word={gloss.word} />{" "}
        <span class="meaning">{whole ? gloss.meanings.join(", ") : gloss.meanings[0]}</span>
      </span>
    </>
  );
}

export function Sentence({ glossary, spellings }: { glossary: Gloss[]; spellings: string[] }) {
  return (
    <span class="sentence">
      {spellings.map((spelling, index) => {
        const gloss = glossary.find(({ word }) => word.spelling === spelling);
        return (
          <span key={index} class={`term ${gloss?.mark ?? ""}`} style={{ "--index": index }}>
            {gloss ? <Glossed gloss={gloss} /> : <bdi>{spelling}</bdi>}
            {index < spellings.length - 1 && <span class="unseen">,&nbsp;</span>}
          </span>
        );
      })}
    </span>
  );
}

interface Props {
  glossary: Gloss[];
  /** What choosing a word does, if not to say it. */
  onChoose?: (gloss: Gloss) => void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Words to choose from are one stop for Tab, and the arrows move among them, so that they bar no way. */
export function Terms({ glossary, onChoose, whole }: Props & { whole?: boolean }) {
  const [last, setLast] = useState(0);
  const stop = Math.min(last, glossary.length - 1);
  const step = (event: KeyboardEvent, from: number) => {
    const list = (event.currentTarget as HTMLElement).closest("ul");
    const next = event.key in STEPS && list?.querySelectorAll("button")[from + (STEPS[event.key] ?? 0)];
    // A TV's remote has its own way with arrows.
    if (!next || list?.closest(".tv")) return;
    event.preventDefault();
    next.focus();
  };
  return (
    <ul class="terms">
      {glossary.map((gloss, place) => (
        <li key={gloss.word.spelling}>
          <button
            type="button"
            class={`term ${gloss.mark ?? ""}`}
            tabIndex={onChoose && place !== stop ? -1 : undefined}
            onFocus={() => setLast(place)}
            onKeyDown={(event) => step(event, place)}
            onClick={() => (onChoose ? onChoose(gloss) : sayNow([gloss.word]))}
          >
            <Glossed gloss={gloss} whole={whole} />
          </button>
        </li>
      ))}
    </ul>
  );
}

export function searched(glossary: Gloss[], search: string): Gloss[] {
  const wanted = search.trim().toLowerCase();
  return glossary.filter(({ word, meanings }) =>
    [word.spelling, ...meanings].some((text) => text.toLowerCase().includes(wanted)),
  );
}

/** The picture dictionary, searched by word or by meaning. */
export function Dictionary({ glossary, onChoose }: Props) {
  const [search, setSearch] = useState("");
  const id = useId();
  const found = searched(glossary, search);
  return (
    <div class="stack dictionary">
      <div class={css.search}>
        <label for={id}>
          <Picture of="🔍" /> {t("search")}
        </label>
        <input
          id={id}
          type="search"
          autocomplete="off"
          autocapitalize="none"
          autoCorrect="off"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      <p role="status" class={found.length ? "unseen" : "note"}>
        {search.trim() && t("found", { count: found.length })}
      </p>
      <Terms glossary={found} onChoose={onChoose} whole={!onChoose} />
    </div>
  );
}
