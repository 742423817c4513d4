import type { Board } from "../../generated/gibberers";
import { t } from "../../lines";
import { Dictionary } from "../../parts/Glossary";
import { Picture } from "../../parts/Picture";
import { Hear } from "../../parts/Words";
import { glossary, Sentence } from "./glossary";
import { GreatWords, Tally } from "./Tally";
import { Monuments } from "./world/Monuments";
import { Civilization } from "./world/views";
import * as css from "./record.module.css";

export function Record({ board }: { board: Board }) {
  return (
    <>
      <div class={css.panorama}>
        <Civilization board={board} />
      </div>
      <Monuments board={board} />
      <Tally board={board} />
      {board.great_words.length > 0 && (
        <>
          <h2>{t("great_words")}</h2>
          <GreatWords board={board} />
        </>
      )}
      <h2>{t("dictionary")}</h2>
      <Dictionary glossary={glossary(board)} />
      <h2>{t("lessons")}</h2>
      <ol class="rows">
        {board.lessons.map(({ word, entry, mentor, success, sentences, slips, generation }) => (
          <li key={word.spelling}>
            <Picture of={entry.picture || "💬"} />
            <div class="stack">
              <p>
                <Hear word={word} /> <strong>{entry.meanings.join(", ")}</strong>
              </p>
              <p class="note">
                {[
                  t(`era_${generation}`),
                  `${t("mentor")} ${mentor}`,
                  t(success ? "success" : "failure"),
                  t("slips", { count: slips }),
                ].join(" · ")}
              </p>
              {sentences.map((spellings, index) => (
                <Sentence key={index} board={board} spellings={spellings} />
              ))}
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
