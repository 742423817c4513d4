import { useId, useState } from "preact/hooks";
import type { Term } from "../boards";
import { t } from "../lines";
import { Picture } from "../parts/Picture";
import { Spelt } from "../parts/Words";
import { sayNow } from "../sound/speaker";

export function pictureOf(term: Term): string {
  if (term.meanings.length) return term.picture || "💬";
  return term.origin === "support" ? "🧩" : "❓";
}

export function meaningOf(term: Term): string {
  return term.meanings[0] ?? t(term.origin === "support" ? "support_word" : "new_word");
}

export function Gloss({ term, whole }: { term: Term; whole?: boolean }) {
  return (
    <>
      <Picture of={pictureOf(term)} />
      <span class="gloss">
        <Spelt word={term.word} />{" "}
        <span class="meaning">{(whole && term.meanings.join(", ")) || meaningOf(term)}</span>
      </span>
    </>
  );
}

interface Props {
  terms: Term[];
  /** What choosing a word does, if not to say it. */
  onChoose?: (term: Term) => void;
}

export function Terms({ terms, onChoose, whole }: Props & { whole?: boolean }) {
  return (
    <ul class="terms">
      {terms.map((term) => (
        <li key={term.word.spelling}>
          <button
            type="button"
            class={term.meanings.length ? "term" : `term secret-${term.origin}`}
            onClick={() => (onChoose ? onChoose(term) : sayNow([term.word]))}
          >
            <Gloss term={term} whole={whole} />
          </button>
        </li>
      ))}
    </ul>
  );
}

/** The picture dictionary, searched by word or by meaning. */
export function Dictionary({ terms, onChoose }: Props) {
  const [search, setSearch] = useState("");
  const id = useId();
  const wanted = search.trim().toLowerCase();
  const found = terms.filter(({ word, meanings }) =>
    [word.spelling, ...meanings].some((text) => text.toLowerCase().includes(wanted)),
  );
  return (
    <div class="stack dictionary">
      <div class="search">
        <label for={id}>
          <Picture of="🔍" /> {t("search")}
        </label>
        <input
          id={id}
          type="search"
          autocomplete="off"
          autocapitalize="none"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      <p role="status" class={found.length ? "unseen" : "note"}>
        {wanted && t("found", { count: found.length })}
      </p>
      <Terms terms={found} onChoose={onChoose} whole={!onChoose} />
    </div>
  );
}
