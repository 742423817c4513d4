import type { OfferProps } from "../../contract/shapes";
import type { Entry } from "../../generated/gibberers";
import { Asking } from "../../offers/Asking";
import { Choices } from "../../offers/Choices";
import { take } from "../../offers/taking";
import { Picture } from "../../parts/Picture";
import { Badges, unflipped } from "./pieces";
import type { InView } from "./props";
import * as css from "./Ideas.module.css";

/** The Mentor's choice, with the badges that each idea would win. A second card comes first. */
export function Ideas({ view: { board }, offer, onTaken }: InView & OfferProps) {
  const entries = ([] as Entry[]).concat(...board.cards.map((card) => card.entries));
  const first = board.cards[0]?.entries.length ?? 0;
  const choices = [...offer.choices.slice(first), ...offer.choices.slice(0, first)];
  return (
    <Asking offer={offer}>
      {() => (
        <Choices
          offer={{ ...offer, choices }}
          onChoose={async (value) => (await take(offer, value)) && onTaken?.()}
          remark={({ value }) => (
            <span class={css.prize} aria-hidden="true">
              {Number(value) > first && <Picture of="🆕" />}
              <Badges badges={unflipped(entries[Number(value) - 1]?.icons ?? [])} />
            </span>
          )}
        />
      )}
    </Asking>
  );
}
