import { useState } from "preact/hooks";
import { request } from "../api";
import { gamesWith, pictureOfGame } from "../contract/pages";
import { hasTheKey, nameOfGame, t } from "../lines";
import { Button } from "../parts/Button";
import { Picture } from "../parts/Picture";
import { agreeTo } from "../parts/Question";
import { KeepCards } from "../room/KeepCards";
import type { Kept } from "../state/importing";
import { DeckPreview } from "./DeckPreview";
import { HostKey } from "./HostKey";
import { ShareDeck } from "./ShareDeck";
import { Problems, Site, useFetched } from "./Site";
import * as siteCss from "./Site.module.css";

interface Deck {
  name: string;
  game: string;
  count: number;
  builtin: boolean;
}

export function Decks() {
  const { value: decks, after, problem } = useFetched<Deck[]>("decks");
  const [imported, setImported] = useState("");
  const [chosen, setChosen] = useState<{ file: File; turn: number } | null>(null);
  const [pasted, setPasted] = useState("");
  const choose = (file: File) => {
    setImported("");
    setChosen({ file, turn: (chosen?.turn ?? 0) + 1 });
  };
  const open = (input: HTMLInputElement) => {
    if (input.files?.[0]) choose(input.files[0]);
    // So that the same file, once mended, can be chosen again.
    input.value = "";
  };
  const close = () => {
    setChosen(null);
    document.getElementById("deck")?.focus();
  };
  const kept = ({ name, warning }: Kept) => {
    setImported(`${t("imported", { name })} ${warning ?? ""}`);
    close();
    after(null);
  };
  const remove = async ({ game, name }: Deck) => {
    if (!(await agreeTo([t("delete_deck_ask", { name })]))) return;
    setImported("");
    after(request(`decks/${game}/${encodeURIComponent(name)}`, { method: "DELETE" }));
  };
  return (
    <Site title={t("decks")}>
      <section class={siteCss.panel}>
        <h2>{t("own_deck")}</h2>
        <p>{t("own_deck_about")}</p>
        <div class="chips">
          {gamesWith("deck").map((game) => (
            <a key={game} class="button quiet" href={`/api/decks/template/${game}`} download>
              <Picture of="📥" /> {t("template", { game: nameOfGame(game) })}
            </a>
          ))}
        </div>
        {hasTheKey() ? (
          <>
            <label for="deck">{t("import_deck")}</label>
            <input id="deck" type="file" onChange={(event) => open(event.currentTarget)} />
            <label for="pasted">{t("paste_list")}</label>
            <textarea
              id="pasted"
              rows={4}
              value={pasted}
              onInput={(event) => setPasted(event.currentTarget.value)}
            />
            <div class="chips">
              <Button picture="👀" onClick={() => choose(new File([pasted], `${t("pasted_list")}.txt`))}>
                {t("preview_pasted")}
              </Button>
            </div>
          </>
        ) : (
          <p class="note">{t("import_on_host")}</p>
        )}
        {problem}
        <p role="status">{imported}</p>
      </section>
      {chosen && <DeckPreview key={chosen.turn} file={chosen.file} onKept={kept} onCancel={close} />}
      {hasTheKey() && <Problems />}
      {hasTheKey() && <RoomsWithCards onKept={() => after(null)} />}
      {hasTheKey() && decks?.some(({ builtin }) => !builtin) && <p class="note">{t("sharing_about")}</p>}
      <ul class="rows">
        {decks?.map((deck) => (
          <li key={`${deck.game}/${deck.name}`}>
            <Picture of={pictureOfGame(deck.game)} />
            <div>
              <strong>{deck.name}</strong>
              <p class="note">{t(`deck_${deck.game}`, { count: deck.count })}</p>
            </div>
            {!deck.builtin && hasTheKey() && (
              <>
                {/* Keyed, since a deck that gains cards is private again. */}
                <ShareDeck key={deck.count} game={deck.game} name={deck.name} />
                <Button look="icon" picture="🗑️" onClick={() => remove(deck)}>
                  {t("delete", { name: deck.name })}
                </Button>
              </>
            )}
          </li>
        ))}
      </ul>
      <HostKey />
    </Site>
  );
}

function RoomsWithCards({ onKept }: { onKept: () => void }) {
  const { value } = useFetched<{ code: string; players: string[]; table_cards: number }[]>("rooms");
  const rooms = value?.filter(({ table_cards }) => table_cards) ?? [];
  if (!rooms.length) return null;
  return (
    <ul class="rows">
      {rooms.map(({ code, players, table_cards }) => (
        <li key={code}>
          <Picture of="✍️" />
          <div>
            <strong>{t("cards_in_room", { code, count: table_cards })}</strong>
            <p class="note">{players.join(", ")}</p>
          </div>
          <KeepCards code={code} onKept={onKept} />
        </li>
      ))}
    </ul>
  );
}
