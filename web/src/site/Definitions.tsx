// Cards that are a text each, to edit, delete and add to.
import { t } from "../lines";
import { Button } from "../parts/Button";
import { useGrowing } from "../parts/growing";
import * as css from "./Definitions.module.css";

const FIRST_CARDS = 8;
const LETTERS_IN_A_ROW = 22;

interface Card {
  text: string;
}

/** The mended cards go to the host as a list like any other. */
function fileOf(cards: Card[]): File {
  const rows = cards.filter(({ text }) => text.trim()).map(({ text }) => ({ definition: text }));
  return new File([JSON.stringify(rows)], "cards.json");
}

export function Definitions(props: { cards: Card[]; onChange: (cards: Card[], file: File) => void }) {
  const { cards } = props;
  const onChange = (changed: Card[]) => props.onChange(changed, fileOf(changed));
  const { list, shown, more, add, remove } = useGrowing(cards, FIRST_CARDS, onChange);
  const write = (at: number, text: string) =>
    onChange(cards.map((card, place) => (place === at ? { text } : card)));
  return (
    <>
      <ul class={css.definitions} ref={list} tabIndex={-1} aria-label={t("the_cards")}>
        {shown.map(([{ text }, at]) => (
          <li key={at}>
            <textarea
              aria-label={t("nth_card", { number: at + 1 })}
              rows={Math.max(2, Math.ceil(text.length / LETTERS_IN_A_ROW))}
              value={text}
              onInput={(event) => write(at, event.currentTarget.value)}
            />
            <Button look="icon" picture="🗑️" onClick={() => remove(at)}>
              {t("delete_card", { number: at + 1 })}
            </Button>
          </li>
        ))}
      </ul>
      <div class="chips">
        {more}
        <Button picture="✍️" onClick={() => add(() => ({ text: "" }), "textarea")}>
          {t("add_card")}
        </Button>
      </div>
    </>
  );
}
