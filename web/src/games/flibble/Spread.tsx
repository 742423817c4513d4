import type { Board } from "../../generated/flibble";
import { t } from "../../lines";
import { Spelt } from "../../parts/Words";
import { caption } from "../../sound/speaker";
import { plain } from "../../view";
import { Book, Leaf } from "./Book";
import { Author, Definitions } from "./entries";
import * as entriesCss from "./entries.module.css";
import * as css from "./Spread.module.css";

/** The round's words opposite its definitions. The one that the host is reading lights up. */
export function Spread({ board }: { board: Board }) {
  const spoken = caption.value?.text ?? [];
  return (
    <Book>
      <Leaf head={t("words")}>
        <ul class={css.coined} aria-label={t("words")}>
          {board.words.map(({ author, word }, index) => {
            const lit = spoken.some((part) => typeof part !== "string" && part.spelling === word.spelling);
            return (
              <li key={author} class={lit ? entriesCss.beingRead : ""} style={{ "--index": index }}>
                <Spelt word={word} /> <Author board={board} seat={author} />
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
