import { t } from "../../../lines";
import { Picture } from "../../../parts/Picture";
import { Spelt } from "../../../parts/Words";
import type { OnBoard } from "../props";
import * as css from "./Monuments.module.css";

const MOST_IN_ONE_ROW = 9;

/** Each idea won stands on a plinth of its era, under its new name. */
export function Monuments({ board, rising }: OnBoard & { rising?: boolean }) {
  const won = board.lessons.filter(({ success }) => success);
  if (!won.length) return null;
  return (
    <ol
      class={`monuments wrapping midway ${won.length > MOST_IN_ONE_ROW ? "crowded" : ""}`}
      aria-label={t("ideas_won")}
    >
      {won.map(({ word, entry, generation }) => (
        <li
          key={word.spelling}
          class={`monument row era-${generation} ${rising && word.spelling === board.word?.spelling ? css.rising : ""}`}
          title={entry.meanings[0]}
        >
          <Spelt word={word} />
          <span class="unseen">: {entry.meanings[0]}</span>
          <span class={css.shrine}>
            <Picture of={entry.picture || "💬"} />
          </span>
        </li>
      ))}
    </ol>
  );
}
