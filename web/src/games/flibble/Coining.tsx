import type { Board } from "../../generated/flibble";
import { t } from "../../lines";
import { Picture } from "../../parts/Picture";
import { Avatar } from "../../parts/Player";
import type { View } from "../../view";
import { Book, Leaf } from "./Book";
import { Quill, Scrawl } from "./drawings";
import { Entries } from "./entries";
import * as css from "./Coining.module.css";

const ENTRIES_SHOWN = 5;

function TitlePage() {
  return (
    <div class={css.titlePage}>
      <p class="book-title">{t("book_title")}</p>
      <p class="note">{t("book_subtitle")}</p>
      <ol class={css.howTo}>
        {(["🃏", "🔤", "🚫"] as const).map((picture, index) => (
          <li key={picture}>
            <Picture of={picture} /> {t(`how_to_${index + 1}`)}
          </li>
        ))}
      </ol>
    </div>
  );
}

/** The entries so far, and opposite them the new ones being written. */
export function Coining({ view: { board, waiting, timer } }: { view: View<Board> }) {
  return (
    <Book>
      <Leaf head={t(board.recent.length ? "latest_entries" : "first_edition")}>
        {board.recent.length ? <Entries coinages={board.recent.slice(-ENTRIES_SHOWN)} /> : <TitlePage />}
      </Leaf>
      <Leaf head={t("new_entries")} timer={timer}>
        <ul class={css.drafts}>
          {board.standings.map(({ seat, name }, index) => {
            const busy = waiting.includes(seat);
            return (
              <li key={seat} class={busy ? css.drafting : css.drafted} style={{ "--index": index }}>
                <span class="player">
                  <Avatar seat={seat} />
                  <bdi class="name">{name}</bdi>
                </span>
                <span class="unseen">{t(busy ? "inventing" : "ready")}</span>
                <span class="draft-line row">
                  <Scrawl hand={seat} />
                  {busy ? <Quill /> : <span class="wax-seal" />}
                </span>
              </li>
            );
          })}
        </ul>
      </Leaf>
    </Book>
  );
}
