import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Said } from "../parts/Words";
import type { Offer } from "../view";
import "./Asking.css";

/** An offer that needs a value: its label is the question, and names the group of controls. */
export function Asking({
  offer,
  children,
}: {
  offer: Offer;
  children: (labelId: string) => ComponentChildren;
}) {
  const id = useId();
  const listing = offer.kind !== "start" && offer.choices.length > (offer.takes === "choice" ? 2 : 6);
  // These controls speak for themselves, under a prompt that has just asked for them.
  const obvious = ["letters", "sentence"].includes(offer.takes) || ["join", "start"].includes(offer.kind);
  return (
    <fieldset
      class={`offer takes-${offer.takes} ${listing ? "listing" : ""} ${obvious ? "obvious" : ""}`}
      data-kind={offer.kind}
      aria-labelledby={id}
    >
      <h3 id={id} data-anchor>
        <Said text={offer.label} />
      </h3>
      <div class="stack" data-secret={offer.secret || undefined}>
        {children(id)}
      </div>
    </fieldset>
  );
}
