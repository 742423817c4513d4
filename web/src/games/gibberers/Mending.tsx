// A doubtful caption has a button, which opens the sentence builder on its words.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Board, Talk } from "../../generated/gibberers";
import { SentenceBuilder } from "../../offers/SentenceBuilder";
import { pictureFor } from "../../offers/taking";
import { Button } from "../../parts/Button";
import { Sheet } from "../../parts/Sheet";
import { view } from "../../state/connection";
import { plain, type View } from "../../view";
import { glossary } from "./glossary";

// Kept apart from the caption, which scrolls away while others talk.
const mending = signal(0);

function mendOf(doubt: number, shown: View | null) {
  return shown?.offers.find(({ kind, about }) => kind === "mend" && about === String(doubt));
}

export function MendButton({ talk }: { talk: Talk }) {
  const offer = mendOf(talk.doubt, view.value);
  if (!offer) return null;
  return (
    <Button
      look="icon"
      picture={pictureFor(offer)}
      title={plain(offer.label)}
      aria-haspopup="dialog"
      onClick={() => {
        mending.value = talk.doubt;
      }}
    >
      {plain(offer.label)}
    </Button>
  );
}

export function MendSheet({ view }: { view: View<Board> }) {
  const offer = mendOf(mending.value, view);
  const close = () => {
    mending.value = 0;
  };
  // The next round numbers its doubts afresh.
  useEffect(() => close, []);
  if (!offer) return null;
  return (
    <Sheet title={plain(offer.label)} onClose={close}>
      <SentenceBuilder key={offer.about} offer={offer} glossary={glossary(view.board)} onTaken={close} />
    </Sheet>
  );
}
