// What the Students take the word to mean: private in the round, and beside the truth after it.
import type { OfferProps } from "../../contract/shapes";
import type { Board, Hunch } from "../../generated/gibberers";
import { t } from "../../lines";
import { Asking } from "../../offers/Asking";
import { Choices } from "../../offers/Choices";
import { PlainControl } from "../../offers/Control";
import { take } from "../../offers/taking";
import { Picture } from "../../parts/Picture";
import { Avatar, nameOf } from "../../parts/Player";
import { TABLE } from "../../view";
import type { InView, OnBoard } from "./props";
import * as css from "./Outcome.module.css";

/** An idea in English. Nobody types one that is on an open card. */
export function Guess({ view: { board, phase }, ...props }: InView & OfferProps) {
  const { offer, onTaken } = props;
  if (!board.open_card || phase !== "enlighten") return <PlainControl {...props} />;
  return (
    <Asking offer={offer}>
      {() => <Choices offer={offer} onChoose={async (value) => (await take(offer, value)) && onTaken?.()} />}
    </Asking>
  );
}

export function NoteAHunch(props: InView & OfferProps) {
  const { board, phase } = props.view;
  return (
    <>
      {phase === "enlighten" && <p class="note">{t("hunch_about")}</p>}
      <Guess {...props} />
      {board.hunches.length > 0 && <p data-secret>{t("your_hunches", { list: board.hunches.join(", ") })}</p>}
    </>
  );
}

export function Hunched({ board: { hunched } }: OnBoard) {
  return (
    <span role="img" aria-label={t("hunched", { names: hunched.map(nameOf).join(", ") })}>
      <Picture of="💭" />
      {hunched.map((seat) => (
        <Avatar key={seat} seat={seat} />
      ))}
    </span>
  );
}

/** Each head's, in the order that it had them. There is nothing to show if the only one was the right answer. */
export function trainsOfThought({ lessons }: Board): Hunch[][] {
  const hunches = lessons[lessons.length - 1]?.hunches ?? [];
  if (hunches.every(({ verdict }) => verdict === "right")) return [];
  const last = hunches.filter(
    (one, place) =>
      !hunches.slice(place + 1).some(({ name, text }) => name === one.name && text === one.text),
  );
  return [...new Set(last.map(({ name }) => name))].map((who) => last.filter(({ name }) => name === who));
}

export function Thought({ hunches }: { hunches: Hunch[] }) {
  return (
    <>
      <Avatar seat={hunches[0]?.seat ?? TABLE} />
      <span class={css.thinker}>{hunches[0]?.name}</span>
      {hunches.map(({ text, right }) => (
        <q key={text} class={css.translation}>
          {right ? <mark>{text}</mark> : text}
          {right && <span class="unseen"> ({t("hunch_right")})</span>}
        </q>
      ))}
    </>
  );
}
