// The languages that groups have kept.
import { request } from "../api";
import type { Gloss } from "../contract/shapes";
import { hasTheKey, t } from "../lines";
import { Button } from "../parts/Button";
import { Dictionary, Terms } from "../parts/Glossary";
import { Picture } from "../parts/Picture";
import { agreeTo } from "../parts/Question";
import { wakeSound } from "../sound/context";
import { hush, play, reciting } from "../sound/speaker";
import type { Word } from "../view";
import { HostKey } from "./HostKey";
import { dateOf, Site, useFetched } from "./Site";
import * as siteCss from "./Site.module.css";

const SHAKY = 1;
const BETWEEN_WORDS_SECONDS = 0.5;

interface Summary {
  id: string;
  name: string;
  words: number;
  players: string[];
  games: number;
  played: string;
}

interface Phrase {
  word: Word;
  meanings: string[];
  picture: string;
  known: number;
}

function byline({ words, games, players, played }: Summary): string {
  return [t("phrasebook_size", { words, games }), players.join(", "), dateOf(played)].join(" · ");
}

function glossOf({ word, meanings, picture }: Phrase): Gloss {
  return { word, meanings, picture: picture || "💬" };
}

export function Phrasebooks() {
  const { value: books, after, problem } = useFetched<Summary[]>("phrasebooks");
  const remove = async ({ id, name }: Summary) => {
    if (await agreeTo([t("delete_language_ask", { name })]))
      after(request(`phrasebooks/${id}`, { method: "DELETE" }));
  };
  return (
    <Site title={t("languages")}>
      {problem}
      {books && <p>{t(books.length ? "languages_about" : "no_languages")}</p>}
      <ul class="rows">
        {books?.map((book) => (
          <li key={book.id}>
            <Picture of="📖" />
            <div>
              <a href={`/phrasebooks/${book.id}`}>{book.name}</a>
              <p class="note">{byline(book)}</p>
            </div>
            {hasTheKey() && (
              <Button look="icon" picture="🗑️" onClick={() => remove(book)}>
                {t("delete", { name: book.name })}
              </Button>
            )}
          </li>
        ))}
      </ul>
      <HostKey />
    </Site>
  );
}

async function recite(phrases: Phrase[]): Promise<void> {
  await wakeSound();
  const line = { voice: "host", rate: 1, pause: BETWEEN_WORDS_SECONDS };
  play(phrases.map(({ word, meanings }) => ({ ...line, text: [word, `: ${meanings.join(", ")}.`] })));
}

export function Phrasebook({ id }: { id: string }) {
  const { value: book, problem } = useFetched<Summary & { phrases: Phrase[] }>(`phrasebooks/${id}`);
  const shaky = book?.phrases.filter(({ known }) => known === SHAKY) ?? [];
  return (
    <Site title={book?.name ?? t("languages")}>
      {problem}
      {book && (
        <>
          <p>{byline(book)}</p>
          <div class={`chips ${siteCss.unprinted}`}>
            <Button
              look="main"
              picture={reciting.value ? "⏹️" : "🔊"}
              onClick={() => (reciting.value ? hush() : recite(book.phrases))}
            >
              {t(reciting.value ? "stop_reading" : "hear_every_word")}
            </Button>
            <Button picture="🖨️" onClick={() => print()}>
              {t("print")}
            </Button>
          </div>
          <h2>{t("phrasebook")}</h2>
          <Dictionary glossary={book.phrases.map(glossOf)} />
          {shaky.length > 0 && (
            <>
              <h2>{t("shaky_words")}</h2>
              <Terms glossary={shaky.map(glossOf)} whole />
            </>
          )}
        </>
      )}
    </Site>
  );
}
