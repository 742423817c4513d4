import { useState } from "preact/hooks";
import { post } from "../api";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { SheetButton } from "../parts/Sheet";
import type { Kept } from "../state/importing";

/** Makes a deck of the cards that a room's players wrote. It needs the host's key. */
export function KeepCards({ code, onKept }: { code: string; onKept?: () => void }) {
  const [name, setName] = useState(t("our_cards"));
  const [outcome, setOutcome] = useState("");
  const keep = async (event: Event) => {
    event.preventDefault();
    try {
      const deck: Kept = await (await post(`rooms/${code}/deck`, { name })).json();
      setOutcome(`${t("cards_kept", { name: deck.name, count: deck.count })} ${deck.warning ?? ""}`);
      onKept?.();
    } catch (failure) {
      setOutcome((failure as Error).message);
    }
  };
  return (
    <SheetButton look="quiet" label={t("keep_cards")} picture="🃏">
      {() => (
        <form class="stack" onSubmit={keep}>
          <p>{t("keep_cards_about")}</p>
          <label class="labelled">
            {t("name_the_deck")}
            <input value={name} onInput={(event) => setName(event.currentTarget.value)} />
          </label>
          <Button type="submit" look="main" picture="✔️">
            {t("keep_deck")}
          </Button>
          <p role="status">{outcome}</p>
        </form>
      )}
    </SheetButton>
  );
}
