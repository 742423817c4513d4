import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Gloss, OfferProps } from "../contract/shapes";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { Sentence, searched, Terms } from "../parts/Glossary";
import { sayNow } from "../sound/speaker";
import { useDraft, useWriting } from "../state/drafts";
import { preferences } from "../state/preferences";
import { keyOf } from "../view";
import { Asking } from "./Asking";
import { take } from "./taking";
import * as css from "./SentenceBuilder.module.css";

/** The sentence and its button stay put, and the pictures scroll under them. */
export function SentenceBuilder({ offer, onTaken, glossary }: OfferProps & { glossary: Gloss[] }) {
  const [spellings, setSpellings] = useDraft<string[]>(
    keyOf(offer),
    offer.current.split(" ").filter(Boolean),
    "round",
  );
  useWriting(spellings.length > 0);
  const [search, setSearch] = useState("");
  const tray = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(
    () => tray.current?.scrollTo(tray.current.scrollWidth, tray.current.scrollHeight),
    [spellings.length],
  );
  const found = searched(
    [...glossary.filter(({ mark }) => mark), ...glossary.filter(({ mark }) => !mark)],
    search,
  );
  const add = ({ word }: Gloss) => {
    setSpellings([...spellings, word.spelling]);
    setSearch("");
    if (preferences.value.reader === "app") sayNow([word]);
  };
  const send = async () => {
    if (!(await take(offer, spellings.join(" ")))) return;
    setSpellings([]);
    onTaken?.();
  };
  const enter = () => (search.trim() ? found[0] && add(found[0]) : send());
  return (
    <Asking offer={offer}>
      {() => (
        <>
          <p class={css.tray} role="status" ref={tray} tabIndex={spellings.length ? 0 : undefined}>
            {spellings.length ? (
              <Sentence glossary={glossary} spellings={spellings} />
            ) : (
              <span class="note">{t("tap_words")}</span>
            )}
          </p>
          <Terms glossary={found} onChoose={add} />
          {!found.length && <p role="status">{t("found", { count: 0 })}</p>}
          <div class="actions">
            <input
              type="search"
              aria-label={t("search")}
              placeholder={t("find")}
              autocomplete="off"
              autocapitalize="none"
              autoCorrect="off"
              value={search}
              onInput={(event) => setSearch(event.currentTarget.value)}
              onKeyDown={(event) => event.key === "Enter" && enter()}
            />
            <Button look="icon" picture="⬅️" onClick={() => setSpellings(spellings.slice(0, -1))}>
              {t("take_back_word")}
            </Button>
            <Button look={spellings.length ? "main" : "quiet"} picture="📣" onClick={send}>
              {t("say_sentence")}
            </Button>
          </div>
        </>
      )}
    </Asking>
  );
}
