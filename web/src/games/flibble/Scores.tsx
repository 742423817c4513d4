import type { Board, Standing } from "../../generated/flibble";
import { t } from "../../lines";
import { Spelt } from "../../parts/Words";
import { type Beat, useBeats } from "../../staging/beats";
import { CountUp, type Reason } from "../../staging/CountUp";
import type { View } from "../../view";
import { Book, Leaf } from "./Book";
import { Cubes } from "./drawings";
import { Author, Stars } from "./entries";
import { meaningOf } from "./Reveal";
import { ruling } from "./Vote";
import * as entriesCss from "./entries.module.css";
import * as css from "./Scores.module.css";

const ROOMY_ROWS = 5;
const ROW_MS = 650;
const COUNT_MS = 1500;

export function reasonsFor({ score, matched, misread, disqualified }: Standing): Reason[] {
  if (disqualified) return [{ by: score ?? 0, why: t("disqualified") }];
  const lost = misread ? [{ by: -misread, why: t("misread") }] : [];
  return [{ by: matched, why: t("matched") }, ...lost];
}

/** The round's entries with their scores, counted from the bottom up. */
export function Scores({ view: { board, timer } }: { view: View<Board> }) {
  const ranked = [...board.standings].sort((one, other) => (other.score ?? 0) - (one.score ?? 0));
  const passed = useBeats([...ranked.map((): Beat => ROW_MS), [COUNT_MS, "right"]]);
  const counted = passed > ranked.length;
  return (
    <Book>
      <Leaf head={t(timer ? "last_call" : "scores_head")} timer={timer}>
        <ol
          class={ranked.length > ROOMY_ROWS ? `${css.ledger} ${css.longLedger}` : css.ledger}
          aria-label={t("phase_scores")}
        >
          {ranked.map((standing, index) => {
            const { seat, top, disqualified, ready, cubes } = standing;
            const shown = board.words.find(({ author }) => author === seat);
            const place = ranked.length - index;
            return (
              <li
                key={seat}
                class={`${passed < place ? "uncued" : "enter-drop"} ${top && counted ? css.tops : ""}`}
              >
                <Author board={board} seat={seat} />
                <p class={disqualified ? `${css.ledgerEntry} ${entriesCss.struck}` : css.ledgerEntry}>
                  {shown && (
                    <>
                      <strong>
                        <Spelt word={shown.word} /> <Stars count={shown.stars} />
                      </strong>{" "}
                      <span>
                        {meaningOf({ board, shown })}{" "}
                        {shown.judged && <strong>{ruling(board, shown)}</strong>}
                      </span>
                    </>
                  )}
                </p>
                <CountUp reasons={reasonsFor(standing)} delay={place * ROW_MS + 300} />
                <Cubes count={cubes} goal={board.goal} due={top && counted} />
                <span class={ready ? "wax-seal" : "wax-seal uncued"} role="img" aria-label={t("ready")} />
              </li>
            );
          })}
        </ol>
      </Leaf>
    </Book>
  );
}
