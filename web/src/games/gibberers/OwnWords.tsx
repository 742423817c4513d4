import { t } from "../../lines";
import { Control } from "../../offers/Control";
import { SheetButton } from "../../parts/Sheet";
import type { InView } from "./props";

export const COINING = ["coin", "suggest"];

/** While teaching is proposed, the first word of one's own is a tap away. */
export function OwnWords({ view }: InView) {
  const offers = view.offers.filter(({ kind }) => COINING.includes(kind));
  if (!offers.length) return null;
  return (
    <SheetButton look="quiet" label={t("invent_our_own")} picture="✏️">
      {() => offers.map((offer) => <Control key={offer.kind} offer={offer} secondary />)}
    </SheetButton>
  );
}
