import { useState } from "preact/hooks";
import { request } from "../api";
import { onHostMachine, t } from "../lines";
import { Button } from "../parts/Button";
import { Picture } from "../parts/Picture";
import { agreeTo } from "../parts/Question";
import { GAME_PICTURES, Problems, Site, useFetched } from "./Site";

interface Deck {
  name: string;
  game: string;
  count: number;
  builtin: boolean;
}

export function Decks() {
  const { value: decks, after, problem } = useFetched<Deck[]>("decks");
  const [imported, setImported] = useState("");
  const add = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    const body = new FormData();
    body.append("file", file);
    setImported("");
    const report = async (response: Response) => {
      const { name, warning } = await response.json();
      setImported(`${t("imported", { name })} ${warning ?? ""}`);
    };
    await after(request("decks", { method: "POST", body }).then(report));
    // So that the same file, once mended, can be chosen again.
    input.value = "";
  };
  const remove = async ({ game, name }: Deck) => {
    if (!(await agreeTo([t("delete_deck_ask", { name })]))) return;
    setImported("");
    after(request(`decks/${game}/${encodeURIComponent(name)}`, { method: "DELETE" }));
  };
  return (
    <Site title={t("decks")}>
      <section class="panel">
        <h2>{t("own_deck")}</h2>
        <p>{t("own_deck_about")}</p>
        <div class="chips">
          {["flibble", "gibberers"].map((game) => (
            <a key={game} class="button quiet" href={`/api/decks/template/${game}`} download>
              <Picture of="📥" /> {t("template", { game: t(`game_${game}`) })}
            </a>
          ))}
        </div>
        {onHostMachine() ? (
          <>
            <label for="deck">{t("import_deck")}</label>
            <input id="deck" type="file" onChange={(event) => add(event.currentTarget)} />
          </>
        ) : (
          <p class="note">{t("import_on_host")}</p>
        )}
        {problem}
        <p role="status">{imported}</p>
      </section>
      {onHostMachine() && <Problems />}
      <ul class="rows">
        {decks?.map((deck) => (
          <li key={`${deck.game}/${deck.name}`}>
            <Picture of={GAME_PICTURES[deck.game] ?? ""} />
            <div>
              <strong>{deck.name}</strong>
              <p class="note">{t(`deck_${deck.game}`, { count: deck.count })}</p>
            </div>
            {!deck.builtin && onHostMachine() && (
              <Button look="icon" picture="🗑️" onClick={() => remove(deck)}>
                {t("delete", { name: deck.name })}
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Site>
  );
}
