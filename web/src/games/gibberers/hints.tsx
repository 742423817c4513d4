// Every hint is always listed, and one that cannot be bought says why.

import type { OfferProps } from "../../contract/shapes";
import { t } from "../../lines";
import { Asking } from "../../offers/Asking";
import { Folded } from "../../offers/Control";
import { take } from "../../offers/taking";
import { Button } from "../../parts/Button";
import { SheetButton } from "../../parts/Sheet";
import { Said } from "../../parts/Words";
import { Crowd, doneOrAwaited } from "./Crowd";
import { Tablet, Tokens } from "./pieces";
import { type InView, offerOf } from "./props";
import * as piecesCss from "./pieces.module.css";

const HINT_PICTURES = { ancestor: "👉", telepathy: "🔮", inspiration: "🌟", give_up: "🏳️" };

function HintList({ view: { board }, offer, onTaken }: InView & Partial<OfferProps>) {
  return (
    <>
      <p class="chips">
        <Tokens count={board.tokens} /> {t("tokens", { count: board.tokens })}
      </p>
      <div class="choices">
        {board.hint_prices.map(({ hint, cost, barred }) => {
          const choice = offer?.choices.find(({ value }) => value === hint);
          return (
            <Button
              key={hint}
              look="card"
              picture={HINT_PICTURES[hint]}
              unavailable={barred && t(`barred_${barred}`, { count: cost + 1 })}
              onClick={async () => offer && (await take(offer, hint)) && onTaken?.()}
            >
              {choice ? <Said text={choice.label} /> : t(`hint_${hint}`)}
            </Button>
          );
        })}
      </div>
    </>
  );
}

export function Hints(props: InView & OfferProps) {
  return <Asking offer={props.offer}>{() => <HintList {...props} />}</Asking>;
}

/** A hint, or giving up, while the table makes up its mind. */
export function Proposed({ view: { board, waiting } }: InView) {
  if (!board.proposal) return null;
  const { what, agreed } = board.proposal;
  const count = board.hint_prices.find(({ hint }) => hint === what)?.cost;
  return (
    <Tablet picture={HINT_PICTURES[what]}>
      <p class={piecesCss.sense}>{t(`hint_${what}_does`)}</p>
      {count && <Tokens count={count} of={count} label={t("price", { count })} />}
      <Crowd marked={doneOrAwaited(agreed, waiting)} />
    </Tablet>
  );
}

/** The host offers no hint when none can be bought, and the button stays to say why. */
export function HintButton({ view }: InView) {
  const offer = offerOf(view, "hint");
  if (offer) return <Folded offer={offer} />;
  if (!offerOf(view, "give_up")) return null;
  return (
    <SheetButton look="quiet" label={t("no_hints")} picture="🔒">
      {() => <HintList view={view} />}
    </SheetButton>
  );
}
