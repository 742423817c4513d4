import type { Term } from "../../generated/gibberers";
import { t } from "../../lines";
import { Dictionary, Glossed } from "../../parts/Glossary";
import { SheetButton } from "../../parts/Sheet";
import { sayNow } from "../../sound/speaker";
import { glossary, glossOf, inOrder } from "./glossary";
import { Packed } from "./Packed";
import type { OnBoard } from "./props";
import * as css from "./DictionaryStrip.module.css";

/** Clues are mostly made of the first words, and never of an old mystery. */
function worth({ origin, meanings, generation }: Term): number {
  return meanings.length ? (origin === "basic" ? 10 : generation) : 0;
}

/** The dictionary along the foot of the TV. A table that is being taught sees each word once it has come up. */
export function DictionaryStrip({ board }: OnBoard) {
  const { unmet, newly_met } = board;
  const terms = inOrder(board).filter(
    ({ word: { spelling } }) => spelling !== board.word?.spelling && !unmet.includes(spelling),
  );
  if (!terms.length) return null;
  return (
    <Packed class="dictionary-strip" steps={3}>
      <ul aria-label={t("dictionary")}>
        {terms.map((term) => (
          <li
            key={term.word.spelling}
            class={newly_met.includes(term.word.spelling) ? css.newlyMet : ""}
            data-worth={worth(term)}
          >
            <button
              type="button"
              class={`term ${glossOf(term).mark ?? ""}`}
              onClick={() => sayNow([term.word])}
            >
              <Glossed gloss={glossOf(term)} />
            </button>
          </li>
        ))}
        <li class={unmet.length ? "" : css.whole}>
          <DictionaryButton board={board} look="quiet" />
        </li>
      </ul>
    </Packed>
  );
}

export function DictionaryButton({ board, look }: OnBoard & { look?: "quiet" }) {
  return (
    <SheetButton look={look} label={t("dictionary")} picture="📖">
      {() => <Dictionary glossary={glossary(board)} />}
    </SheetButton>
  );
}
