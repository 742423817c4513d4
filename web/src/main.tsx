import "./styles/index.css";
import { type ComponentChild, render } from "preact";
import { announceChanges } from "./access/announcing";
import { keepFocus } from "./access/focus";
import { listenForTaps } from "./access/reading";
import { loadLines, t } from "./lines";
import { Question } from "./parts/Question";
import { openPhone } from "./phone/Phone";
import { Decks } from "./site/Decks";
import { CodeForm, Home } from "./site/Home";
import { Phrasebook, Phrasebooks } from "./site/Phrasebooks";
import { OneRecord, Records } from "./site/Records";
import { Site } from "./site/Site";
import { pause, wakeSound } from "./sound/context";
import { tendBanners } from "./state/banners";
import { applyPreferences } from "./state/preferences";
import { guardKeys, guardTaps } from "./state/taps";
import { openTable } from "./table/Table";
// Last, so that a game's styles follow the shell's.
import "./games/registry";

const RETRY_MS = 1000;

function pageAt(path: string): ComponentChild {
  const [, section, id = ""] = path.split("/");
  if (section === "table") return openTable(id.toUpperCase());
  if (section === "play" && id) return openPhone(id.toUpperCase());
  if (section === "decks") return <Decks />;
  if (section === "records") return id ? <OneRecord id={id} /> : <Records />;
  if (section === "phrasebooks") return id ? <Phrasebook id={id} /> : <Phrasebooks />;
  if (section !== "play") return <Home />;
  return (
    <Site title={t("tagline")}>
      <CodeForm />
    </Site>
  );
}

async function start(): Promise<void> {
  applyPreferences();
  for (;;) {
    try {
      await loadLines();
      break;
    } catch {
      await pause(RETRY_MS);
    }
  }
  document.addEventListener("click", wakeSound, true);
  guardTaps();
  guardKeys();
  tendBanners();
  listenForTaps();
  keepFocus();
  announceChanges();
  render(
    <>
      {pageAt(location.pathname)}
      <Question />
    </>,
    document.getElementById("page") as HTMLElement,
  );
}

start();
