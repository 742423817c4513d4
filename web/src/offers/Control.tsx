import { useEffect, useState } from "preact/hooks";
import { pagesOf } from "../contract/pages";
import type { OfferProps } from "../contract/shapes";
import { Button } from "../parts/Button";
import { SheetButton } from "../parts/Sheet";
import { Said } from "../parts/Words";
import { view } from "../state/connection";
import { plain } from "../view";
import { Asking } from "./Asking";
import { Choices } from "./Choices";
import { Field } from "./Field";
import { Letters } from "./Letters";
import { SayIt } from "./SayIt";
import { SentenceBuilder } from "./SentenceBuilder";
import { pictureFor, take } from "./taking";

// Often the only button in sight, and yet not what most people should do next.
const NEVER_MAIN = ["add_bot", "unask"];

export function Control(props: OfferProps) {
  const shown = view.value;
  const Own = pagesOf(shown?.game).controls?.[props.offer.kind];
  return shown && Own ? <Own {...props} view={shown} /> : <PlainControl {...props} />;
}

/** Any offer, drawn by what it takes. */
export function PlainControl({ offer, onTaken, secondary }: OfferProps) {
  const shown = view.value;
  const send = async (value?: string) => (await take(offer, value)) && onTaken?.();
  if (offer.takes === "nothing") {
    return (
      <Button
        look={offer.aside || secondary || NEVER_MAIN.includes(offer.kind) ? "quiet" : "main"}
        picture={pictureFor(offer)}
        data-kind={offer.kind}
        data-anchor={!offer.aside || undefined}
        data-secret={offer.secret || undefined}
        onClick={() => send()}
      >
        <Said text={offer.label} />
      </Button>
    );
  }
  if (offer.takes === "choice")
    return <Asking offer={offer}>{() => <Choices offer={offer} onChoose={send} />}</Asking>;
  if (offer.takes === "sounds") return <SayIt offer={offer} onTaken={onTaken} label={plain(offer.label)} />;
  if (offer.takes === "letters") return <Letters offer={offer} onTaken={onTaken} />;
  const glossary = offer.takes === "sentence" && pagesOf(shown?.game).glossary?.(shown?.board);
  if (glossary) return <SentenceBuilder offer={offer} onTaken={onTaken} glossary={glossary} />;
  return <Field offer={offer} onTaken={onTaken} />;
}

/** An offer that is taken by voice comes back under a new id, and that is all that the page learns of it. */
function UntilTaken({ offer, onTaken }: OfferProps) {
  const [id] = useState(offer.id);
  useEffect(() => {
    if (offer.id !== id) onTaken?.();
  }, [offer.id]);
  return <Control offer={offer} onTaken={onTaken} />;
}

/** An offer as one button. If it needs a value, the button opens a sheet that asks for it. */
export function Folded({ offer, onTaken }: OfferProps) {
  if (offer.takes === "nothing" || offer.takes === "sounds")
    return <Control offer={offer} onTaken={onTaken} />;
  return (
    <SheetButton look="quiet" label={plain(offer.label)} picture={pictureFor(offer)}>
      {(close) => (
        <UntilTaken
          offer={offer}
          onTaken={() => {
            close();
            onTaken?.();
          }}
        />
      )}
    </SheetButton>
  );
}
