import { useState } from "preact/hooks";
import { request } from "../api";
import { gamesWith, pictureOfGame } from "../contract/pages";
import { hasTheKey, isPublic, lineOr, nameOfGame, t } from "../lines";
import { Cover } from "../offers/GamePicker";
import { Button } from "../parts/Button";
import { Picture } from "../parts/Picture";
import { agreeTo } from "../parts/Question";
import { HostKey } from "./HostKey";
import { dateOf, Problems, Site, useFetched } from "./Site";
import * as css from "./Home.module.css";
import * as siteCss from "./Site.module.css";

interface SavedRoom {
  code: string;
  game: string | null;
  players: string[];
  finished: boolean;
  saved: string;
  problem: string | null;
}

export function Home() {
  // Whoever opens this on another device has most likely read the address off the TV.
  const guest = !hasTheKey();
  return (
    <Site title={t("tagline")}>
      <div class={css.columns}>
        {guest && <CodeForm />}
        {guest && isPublic() ? (
          <HostKey />
        ) : (
          <section class={siteCss.panel}>
            <h2>
              <Picture of="📺" /> {t("host_title")}
            </h2>
            <p>{t("host_about")}</p>
            <a class={guest ? "button quiet" : "button main"} href="/table">
              {t("host_a_table")}
            </a>
          </section>
        )}
        {!guest && <CodeForm />}
        {gamesWith("Poster").map((game) => (
          <section key={game} class="game">
            <Cover game={game} />
            <h2>{nameOfGame(game)}</h2>
            <small>{lineOr(`about_${game}`, "")}</small>
          </section>
        ))}
      </div>
      {!isPublic() && <HostKey />}
      {hasTheKey() && <Problems />}
      {hasTheKey() && <SavedRooms />}
      <p class="note">{t("credits")}</p>
    </Site>
  );
}

export function CodeForm() {
  const [code, setCode] = useState("");
  const go = (event: Event) => {
    event.preventDefault();
    if (code.trim()) location.assign(`/play/${encodeURIComponent(code.replace(/\s/g, "").toUpperCase())}`);
  };
  return (
    <form class={siteCss.panel} onSubmit={go}>
      <h2>
        <Picture of="📱" /> {t("join_title")}
      </h2>
      <label for="code">{t("room_code")}</label>
      <div class="field">
        <input
          id="code"
          class={css.code}
          required
          maxLength={12}
          autocomplete="off"
          autocapitalize="characters"
          autoCorrect="off"
          spellcheck={false}
          value={code}
          onInput={(event) => setCode(event.currentTarget.value)}
        />
        <Button type="submit" look="main">
          {t("join")}
        </Button>
      </div>
    </form>
  );
}

function SavedRooms() {
  const { value: rooms, after, problem } = useFetched<SavedRoom[]>("rooms");
  const remove = async (code: string) => {
    if (await agreeTo([t("delete_room_ask", { code })]))
      after(request(`rooms/${code}`, { method: "DELETE" }));
  };
  return (
    <section>
      {Boolean(rooms?.length) && <h2>{t("saved_rooms")}</h2>}
      {problem}
      <ul class="rows">
        {rooms?.map(({ code, game, players, finished, saved, problem: damage }) => (
          <li key={code}>
            <Picture of={game ? pictureOfGame(game) : "🛋️"} />
            <div>
              <strong>
                {code} · {game ? nameOfGame(game) : t("phase_lobby")} {finished && t("finished")}
              </strong>
              <p class="note">{[players.join(", "), dateOf(saved)].filter(Boolean).join(" · ")}</p>
            </div>
            {damage ? (
              <p>{damage}</p>
            ) : (
              <a class="button main" href={`/table/${code}`}>
                {t("resume_room", { code })}
              </a>
            )}
            <Button look="icon" picture="🗑️" onClick={() => remove(code)}>
              {t("delete", { name: code })}
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
