import { useLayoutEffect } from "preact/hooks";
import { focusQuestion } from "../../access/focus";
import type { Board } from "../../generated/flibble";
import { t } from "../../lines";
import { Asking } from "../../offers/Asking";
import { Choices } from "../../offers/Choices";
import { take } from "../../offers/taking";
import { Button } from "../../parts/Button";
import { Picture } from "../../parts/Picture";
import { Avatar } from "../../parts/Player";
import { Said, Spelt } from "../../parts/Words";
import { sayNow } from "../../sound/speaker";
import { useDraft } from "../../state/drafts";
import type { Offer, View } from "../../view";
import { nameOn } from "./entries";
import * as css from "./Matching.module.css";

/** One simple choice for each word, and a summary, small while a word is asked, in which any can be made again. */
export function Matching({ view }: { view: View<Board> }) {
  const { board } = view;
  const offers = view.offers.filter(({ kind }) => kind === "match");
  const [again, setAgain] = useDraft(`${offers[0]?.seat}/again`, "");
  const asked = offers.find(({ about }) => about === again) ?? offers.find(({ aside }) => !aside);
  const wordOf = (offer?: Offer) => board.words.find(({ author }) => String(author) === offer?.about)?.word;
  const word = wordOf(asked);
  // The question opens above the summary, where someone who cannot see it would not look.
  useLayoutEffect(() => {
    if (again) focusQuestion();
  }, [again]);
  const givenTo = (value: string) => {
    const other = wordOf(offers.find((offer) => offer !== asked && offer.current === value));
    return (
      other && (
        <small>
          {" "}
          <Picture of="📌" /> {t("given_to")} <Spelt word={other} />
        </small>
      )
    );
  };
  return (
    <>
      {asked && (
        <Asking key={asked.about} offer={asked}>
          {() => (
            <>
              {word && (
                <Button
                  look="icon"
                  picture="🔊"
                  data-direct
                  onClick={() => sayNow([word], { voice: "flat" })}
                >
                  {t("hear", { word: word.spelling })}
                </Button>
              )}
              <p class="note">{t("what_it_means")}</p>
              <Choices
                offer={asked}
                remark={({ value }) => givenTo(value)}
                onChoose={async (value) => (await take(asked, value)) && setAgain("")}
              />
            </>
          )}
        </Asking>
      )}
      <div class={asked ? `offer ${css.matchesInBrief}` : "offer listing"} key="summary">
        <h3 class={asked ? "unseen" : undefined} data-anchor>
          {t("your_matches")}
        </h3>
        <div class={`choices ${css.summary}`} data-secret>
          {offers.map((offer) => {
            const spelt = wordOf(offer);
            const chosen = offer.choices.find(({ value }) => value === offer.current);
            return (
              <Button
                key={offer.about}
                aria-current={offer === asked || undefined}
                data-matched={chosen ? offer.current : undefined}
                onClick={() => (offer === asked ? focusQuestion() : setAgain(offer.about))}
              >
                <Avatar seat={Number(offer.about)} />{" "}
                <span class={asked ? "unseen" : undefined}>
                  {spelt && <Spelt word={spelt} />}
                  <span class="unseen"> {t("by", { name: nameOn(board, Number(offer.about)) })}</span>{" "}
                  <small>{chosen ? <Said text={chosen.label} /> : t("unmatched")}</small>
                </span>
              </Button>
            );
          })}
        </div>
      </div>
    </>
  );
}
