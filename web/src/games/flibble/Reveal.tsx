// A word's entry is completed: the guesses land, and then its meaning is written in.
import type { Board, ShownWord } from "../../generated/flibble";
import { t } from "../../lines";
import { Picture } from "../../parts/Picture";
import { Avatar } from "../../parts/Player";
import { Cued } from "../../staging/Cued";
import { Book, Leaf, Stamp } from "./Book";
import { Author, Headword, Numbered, nameOn } from "./entries";
import { useFollowing } from "./following";
import * as css from "./Reveal.module.css";

export interface Revealed {
  board: Board;
  shown: ShownWord;
}

/** In the order in which the host reads them. */
export function meaningsGuessed({ guesses }: ShownWord): number[] {
  return [...new Set(guesses.map(({ number }) => number))].sort((one, other) => one - other);
}

export function meaningOf({ board, shown }: Revealed): string {
  return board.definitions[(shown.number ?? 0) - 1] ?? "";
}

export function Entry({ board, shown, told = true }: Revealed & { told?: boolean }) {
  return (
    <div class="full-entry">
      <Headword word={shown.word} />
      <div class={told ? `entry-sense ${css.inkedIn}` : `entry-sense ${css.awaitedSense}`}>
        <p class={told ? "" : "uncued"}>{meaningOf({ board, shown })}</p>
      </div>
      <p class={css.byline}>
        <span class="note">{t("coined_by")}</span>{" "}
        <Author board={board} seat={shown.author} standIn={shown.stand_in} />
      </p>
      {shown.written_by && (
        <p class={told ? "note" : "note uncued"}>
          <Picture of="✍️" /> {t("written_by")} <bdi>{shown.written_by}</bdi>
        </p>
      )}
    </div>
  );
}

export function Verdict({ shown, when }: { shown: ShownWord; when: boolean }) {
  const count = shown.guesses.filter(({ number }) => number === shown.number).length;
  const key = !count ? "nobody_got_it" : count === shown.guesses.length ? "all_got_it" : "some_got_it";
  return (
    <Cued when={when} entrance="stamp" class="stamped">
      <Stamp tone={count ? "good" : "bad"}>{t(key, { count, total: shown.guesses.length })}</Stamp>
    </Cued>
  );
}

interface GuessesProps extends Revealed {
  landed: number;
  told: boolean;
  /** Names each meaning by its key word. */
  brief?: boolean;
}

export function Guesses({ board, shown, landed, told, brief }: GuessesProps) {
  const meanings = meaningsGuessed(shown);
  const named = !brief && shown.guesses.length <= 5;
  const handles = board.definitions.map((text, index) => board.key_words[index] || text);
  const senses = brief || meanings.length > 4 ? { definitions: handles, key_words: [] } : board;
  return (
    <ul class={senses === board ? css.guesses : `${css.guesses} ${css.byKeyWord}`} aria-label={t("guesses")}>
      {meanings.map((number, index) => {
        const right = number === shown.number;
        const mark = !told ? "" : right ? "guess-true" : "guess-false";
        return (
          <li key={number} class={`${index < landed ? "enter-drop" : "uncued"} ${mark}`}>
            <p class={css.guessed}>
              <Numbered board={senses} number={number} />
            </p>
            <p class={css.guessers}>
              {shown.guesses
                .filter((guess) => guess.number === number)
                .map(({ seat }, place) => (
                  <span key={seat} class="player" style={{ "--index": place }}>
                    <Avatar seat={seat} />
                    <bdi class={named ? "name" : "unseen"}>{nameOn(board, seat)}</bdi>
                  </span>
                ))}
            </p>
            <span
              class={css.proofMark}
              role="img"
              aria-label={told ? t(right ? "got_it" : "misread") : "?"}
            />
          </li>
        );
      })}
    </ul>
  );
}

export function Reveal({ board, shown }: Revealed) {
  const meanings = meaningsGuessed(shown).length;
  const step = useFollowing(meanings);
  return (
    <Book>
      <Leaf head={t("entry_of", { number: board.words.indexOf(shown) + 1, count: board.words.length })}>
        <Entry board={board} shown={shown} told={step > meanings} />
        <Verdict shown={shown} when={step > meanings + 1} />
        {shown.forecast && (
          <p class="note centred-text">
            <Picture of="🔮" /> {t(`expected_${shown.forecast}`, { name: nameOn(board, shown.author) })}
          </p>
        )}
      </Leaf>
      <Leaf head={t("guesses")}>
        <Guesses board={board} shown={shown} landed={step} told={step > meanings} />
      </Leaf>
    </Book>
  );
}
