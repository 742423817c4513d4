// A turn before its reveal: the four cards, and opposite them whoever is coining a word.

import type { OfferProps } from "../../contract/shapes";
import type { Board } from "../../generated/open_flibble";
import { t } from "../../lines";
import { Asking } from "../../offers/Asking";
import { Control } from "../../offers/Control";
import { take } from "../../offers/taking";
import { Button } from "../../parts/Button";
import { Avatar } from "../../parts/Player";
import { Tiles } from "../../parts/Words";
import { caption } from "../../sound/speaker";
import { keyOf, plain, type View } from "../../view";
import { Book, Leaf } from "../flibble/Book";
import { Quill, Scrawl } from "../flibble/drawings";
import { Author, Definitions, Headword, Numbered } from "../flibble/entries";
import { Count } from "./Count";
import * as coiningCss from "../flibble/Coining.module.css";
import * as revealCss from "../flibble/Reveal.module.css";
import * as css from "./Turn.module.css";

export function Cards({ offer, view: { board } }: OfferProps & { view: View<Board> }) {
  return (
    <Asking offer={offer}>
      {() => (
        <div class={`choices ${css.senseCards}`}>
          {offer.choices.map(({ value }) => (
            <Button key={value} look="card" onClick={() => take(offer, value)}>
              <Numbered board={board} number={Number(value)} />
            </Button>
          ))}
        </div>
      )}
    </Asking>
  );
}

export function Turn({ view }: { view: View<Board> }) {
  const { board, offers, phase, waiting } = view;
  const [shown] = board.words;
  const naming = offers.find(({ kind }) => kind === "call" || kind === "tell");
  const spelling = offers.find(({ kind }) => kind === "spell");
  const coiner = <Author board={board} seat={board.spotlight ?? 0} standIn={shown?.stand_in} />;
  const callers = board.standings.filter(({ seat }) => seat !== board.spotlight);
  return (
    <Book>
      <Leaf head={naming ? <Author board={board} seat={naming.seat} /> : t("definitions")}>
        {naming ? (
          <Cards key={keyOf(naming)} offer={naming} view={view} />
        ) : (
          <Definitions board={board} lit={plain(caption.value?.text ?? [])} />
        )}
      </Leaf>
      <Leaf head={t("new_entry")} timer={view.timer}>
        {shown ? (
          <div class="full-entry">
            <Headword word={shown.word} />
            {phase === "call" ? <Count /> : <div class={`entry-sense ${revealCss.awaitedSense}`} />}
            <p class={revealCss.byline}>
              <span class="note">{t("coined_by")}</span> {coiner}
            </p>
            <ul class={css.callers} aria-label={t("guesses")}>
              {callers.map(({ seat, name }) => {
                const called = phase === "tell" || !waiting.includes(seat);
                return (
                  <li key={seat} class={called ? "" : css.yetToCall}>
                    <Avatar seat={seat} />
                    <span class="unseen">{t(called ? "has_called" : "yet_to_call", { name })}</span>
                    {called && <span class="wax-seal enter-stamp" />}
                  </li>
                );
              })}
            </ul>
          </div>
        ) : (
          <div class={`${css.coiner} stack centred`}>
            {coiner}
            {spelling ? (
              <Control key={keyOf(spelling)} offer={spelling} />
            ) : (
              <>
                <span class={`${coiningCss.drafting} draft-line row`}>
                  <Scrawl hand={board.spotlight ?? 0} />
                  <Quill />
                </span>
                <Tiles letters={board.rack} />
              </>
            )}
          </div>
        )}
      </Leaf>
    </Book>
  );
}
