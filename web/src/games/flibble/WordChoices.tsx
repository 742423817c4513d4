import type { OfferProps } from "../../contract/shapes";
import type { Board } from "../../generated/flibble";
import { t } from "../../lines";
import { Asking } from "../../offers/Asking";
import { Choices } from "../../offers/Choices";
import { take } from "../../offers/taking";
import { Clock } from "../../parts/Clock";
import type { View } from "../../view";
import { meaningOf } from "./Reveal";

/** Empty while the words on the table are still being matched. */
function meaningBy(seat: number, { board, game, phase }: View<Board>): string {
  const shown = board.words.find(({ author }) => author === seat);
  if (game === "flibble" && phase !== "coin") return shown ? meaningOf({ board, shown }) : "";
  return [...board.recent].reverse().find((made) => made.seat === seat)?.definition ?? "";
}

/** A word to star or to challenge, each with its meaning. A sheet covers the page's clock, so it has its own. */
export function WordChoices({ offer, onTaken, view }: OfferProps & { view: View<Board> }) {
  return (
    <Asking offer={offer}>
      {() => (
        <>
          {onTaken && view.timer && (
            <p class="bold">
              {t("time_left")} <Clock timer={view.timer} />
            </p>
          )}
          <Choices
            offer={offer}
            remark={({ value }) => <small> {meaningBy(Number(value), view)}</small>}
            onChoose={async (value) => (await take(offer, value)) && onTaken?.()}
          />
        </>
      )}
    </Asking>
  );
}
