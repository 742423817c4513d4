import { useEffect } from "preact/hooks";
import { readAloud } from "../access/reading";
import { onChange } from "../changes";
import type { OfferProps } from "../contract/shapes";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { heard } from "../state/connection";
import { useDraft, useWriting } from "../state/drafts";
import { keyOf } from "../view";
import { Asking } from "./Asking";
import { Choices } from "./Choices";
import { SayIt, WithoutAMicrophone } from "./SayIt";
import { take } from "./taking";

// What is typed for these has nothing to do with how far a game has come.
const THE_ROOMS = ["write_card", "join", "join_alone", "rename"];

/** A word, name or phrase: typed, said, or picked from suggestions. */
export function Field({ offer, onTaken }: OfferProps) {
  const [text, setText] = useDraft(keyOf(offer), "", THE_ROOMS.includes(offer.kind) ? "room" : "stage");
  const send = async (value: string) => {
    if (!(await take(offer, value))) return;
    setText("");
    onTaken?.();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    send(text.trim());
  };
  useEffect(() =>
    onChange(heard, ({ offer: id, value }) => {
      if (id !== offer.id) return;
      setText(value);
      readAloud([t("heard", { value })], offer.secret);
    }),
  );
  const english = offer.takes === "english";
  const joining = offer.kind === "join";
  const card = offer.kind === "write_card";
  useWriting(card && Boolean(text.trim()));
  const typing = {
    autocomplete: "off",
    autocapitalize: card ? "sentences" : offer.takes === "name" ? "words" : "none",
    // In lower case Preact would set the property, a boolean, to which "off" is true.
    autoCorrect: english ? "on" : "off",
    spellcheck: english,
    enterkeyhint: "send",
    dir: "auto",
    value: text,
    onInput: (event: { currentTarget: { value: string } }) => setText(event.currentTarget.value),
  } as const;
  return (
    <Asking offer={offer}>
      {(labelId) => (
        <>
          {card && <p class="note">{t("card_about")}</p>}
          <form class="field" onSubmit={submit}>
            {card ? (
              <textarea
                {...typing}
                aria-labelledby={labelId}
                rows={3}
                placeholder={t("card_example")}
                onKeyDown={(event) => event.key === "Enter" && !event.isComposing && submit(event)}
              />
            ) : (
              <input
                {...typing}
                aria-labelledby={labelId}
                placeholder={joining ? t("type_a_name") : offer.current}
              />
            )}
            <Button type="submit" look="main" picture="✔️">
              {t(joining ? "join" : "send")}
            </Button>
          </form>
          <SayIt offer={offer} />
          {!offer.choices.length && <WithoutAMicrophone />}
          {joining && offer.choices.length > 0 && <p class="note">{t("or_an_animal")}</p>}
          <Choices offer={offer} onChoose={send} />
        </>
      )}
    </Asking>
  );
}
