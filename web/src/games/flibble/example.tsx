// One word's life, from a card to an entry. The rules that it leaves out are said when they first matter.

import type { Slide } from "../../contract/shapes";
import { t } from "../../lines";
import { Picture } from "../../parts/Picture";
import { Tiles } from "../../parts/Words";
import type { Text, Word } from "../../view";
import { Stamp } from "./Book";
import { Definitions, Headword } from "./entries";
import * as entriesCss from "./entries.module.css";
import * as css from "./example.module.css";

function spoken(key: string, word: Word): Text {
  const [before = "", after] = t(key, { definition: t("sample_card") }).split("{word}");
  return after === undefined ? [before] : [before, word, after];
}

/** `open` is for the open-card game, where the card is one of several that everyone hears. */
export function example(open: boolean): Slide[] {
  const word = { spelling: t("sample_word"), sounds: t("sample_sounds") };
  const card = t("sample_card");
  const senses = { definitions: [t("sample_other_1"), card, t("sample_other_2")], key_words: [] };
  const slides = {
    card: (
      <>
        <Picture of="🥾" />
        <p class={css.sampleCard}>{card}</p>
      </>
    ),
    coin: (
      <>
        <p>{card}</p>
        <Tiles letters={t("sample_rack")} />
        <div class={css.sampleLater}>
          <Headword word={word} />
        </div>
      </>
    ),
    guess: (
      <>
        <Headword word={word} />
        <Definitions board={senses} />
      </>
    ),
    score: (
      <>
        <Headword word={word} />
        <p class={css.sampleCard}>{card}</p>
        <div class={css.sampleLater}>
          <Stamp tone="good">{t("all_got_it")}</Stamp>
        </div>
      </>
    ),
  };
  return Object.entries(slides).map(([step, shown]) => ({
    say: spoken(`sample_say_${step}${open && step === "guess" ? "_open" : ""}`, word),
    show: <div class={`${css.sample} ${entriesCss.slip} paper stack centred`}>{shown}</div>,
  }));
}
