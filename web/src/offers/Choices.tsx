import type { ComponentChildren } from "preact";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { Said } from "../parts/Words";
import { view } from "../state/connection";
import { type Choice, type Offer, plain } from "../view";
import * as css from "./Choices.module.css";

const SHORT_LABEL = 16;

interface Props {
  offer: Offer;
  onChoose: (value: string) => void;
  remark?: (choice: Choice) => ComponentChildren;
}

export function Choices({ offer, onChoose, remark }: Props) {
  // A colour can be said at any microphone in the room, and tells the others nothing.
  const listening = Boolean(view.value?.room.microphones);
  if (!offer.choices.length) return null;
  const short = offer.choices.every(({ label, code }) => plain(label).length <= SHORT_LABEL && !code);
  const pictured = offer.choices.some(({ picture }) => picture);
  const marks = offer.takes === "choice" && offer.current;
  return (
    <div
      class={
        short
          ? `choices ${pictured ? "pictured" : css.short} ${offer.choices.length === 2 ? "two" : ""}`
          : "choices"
      }
    >
      {offer.choices.map((choice) => (
        <Button
          key={choice.value}
          look="card"
          picture={choice.picture || (pictured ? "💬" : "")}
          aria-pressed={marks ? choice.value === offer.current : undefined}
          onClick={() => onChoose(choice.value)}
        >
          <Said text={choice.label} />
          {remark?.(choice)}
          {listening && choice.code && (
            <small class={css.colourCode}> {t("or_say", { code: choice.code })}</small>
          )}
        </Button>
      ))}
    </div>
  );
}
