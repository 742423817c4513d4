import type { Board } from "../../generated/flibble";
import { t } from "../../lines";
import { Spelt } from "../../parts/Words";
import { caption } from "../../sound/speaker";
import { plain, type View } from "../../view";
import { Book, Leaf } from "./Book";
import { Author, Definitions } from "./entries";
import * as entriesCss from "./entries.module.css";
import * as css from "./Spread.module.css";

/** The round's words opposite its definitions. The one that the host is reading lights up. */
export function Spread({ view: { board, timer } }: { view: View<Board> }) {
  const spoken = caption.value?.text ?? [];
  return (
    <Book>
      <Leaf head={t("words")} timer={timer}>
        <ul class={css.coined} aria-label={t("words")}>
          {board.words.map(({ author, word, stand_in }, index) => {
            const lit = spoken.some((part) => typeof part !== "string" && part.spelling === word.spelling);
            return (
              <li key={author} class={lit ? entriesCss.beingRead : ""} style={{ "--index": index }}>
                <Spelt word={word} /> <Author board={board} seat={author} standIn={stand_in} />
              </li>
            );
          })}
        </ul>
      </Leaf>
      <Leaf head={t("definitions")}>
        <Definitions board={board} lit={plain(spoken)} />
      </Leaf>
    </Book>
  );
}
