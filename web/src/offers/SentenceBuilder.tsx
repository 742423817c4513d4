import { preferences } from "../access/preferences";
import type { GibberersBoard, Term } from "../boards";
import { Dictionary } from "../games/dictionary";
import { Sentence } from "../games/enlighten";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { Fit } from "../parts/Fit";
import { keyOf } from "../protocol";
import { useDraft } from "../room/drafts";
import { sayNow } from "../sound/speaker";
import { Asking } from "./Asking";
import { type OfferProps, take } from "./taking";

export function SentenceBuilder({ offer, onTaken, board }: OfferProps & { board: GibberersBoard }) {
  const [spellings, setSpellings] = useDraft<string[]>(
    keyOf(offer),
    offer.current.split(" ").filter(Boolean),
  );
  const add = ({ word }: Term) => {
    setSpellings([...spellings, word.spelling]);
    if (preferences.value.reader === "app") sayNow([word]);
  };
  const send = async () => {
    if (!(await take(offer, spellings.join(" ")))) return;
    setSpellings([]);
    onTaken?.();
  };
  return (
    <Asking offer={offer}>
      {() => (
        <>
          <div class="composer">
            <Fit class="tray">
              <p role="status">{spellings.length > 0 && <Sentence board={board} spellings={spellings} />}</p>
              {spellings.length === 0 && <p class="note">{t("tap_words")}</p>}
            </Fit>
            <div class="actions">
              <Button look="icon" picture="⬅️" onClick={() => setSpellings(spellings.slice(0, -1))}>
                {t("take_back_word")}
              </Button>
              <Button look="main" picture="📣" onClick={send}>
                {t("say_sentence")}
              </Button>
            </div>
          </div>
          <Dictionary terms={board.dictionary} onChoose={add} />
        </>
      )}
    </Asking>
  );
}
