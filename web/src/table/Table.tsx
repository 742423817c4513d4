// The shared screen: the room's stage, loudspeaker and first microphone.

import type { ComponentChildren } from "preact";
import { followArrows } from "../access/focus";
import { onChange } from "../changes";
import { pagesOf, pictureOfGame } from "../contract/pages";
import { t } from "../lines";
import { offersAt } from "../offers/placing";
import { Fit } from "../parts/Fit";
import { Logo } from "../parts/Logo";
import { Picture } from "../parts/Picture";
import { Spotlights } from "../parts/Spotlights";
import { Said } from "../parts/Words";
import { Invite } from "../room/Invitation";
import { Menu } from "../room/Menu";
import { MicrophoneSwitch } from "../room/MicrophoneControls";
import { Offers, Requests } from "../room/Offers";
import { Seats } from "../room/Seats";
import { Secrets } from "../room/Secrets";
import { Entered } from "../site/Entered";
import { isLive, microphone } from "../sound/microphone";
import { playMusic } from "../sound/music";
import { caption, hush, voiceFailed } from "../sound/speaker";
import { skipStaging } from "../staging/beats";
import { Ending } from "../staging/Ending";
import { Example, example, playLinesAndExamples } from "../staging/Example";
import { view as latest, linkedHome, move, online } from "../state/connection";
import { sheets } from "../state/sheets";
import { titleOf } from "../state/status";
import { enterAsTable } from "../state/tokens";
import type { View } from "../view";
import { Crowd, Lobby } from "./Lobby";
import { canListen, TurnOn } from "./TurnOn";
import * as css from "./Table.module.css";

export function openTable(code: string) {
  playLinesAndExamples(() => true);
  followArrows();
  playMusic(() => true);
  if (linkedHome() === "new") askToBeATable();
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || sheets.value.length) return;
    skipStaging();
    if (example.value) hush();
  });
  document.addEventListener("click", ({ target }) => (target as Element).closest(".stage") && skipStaging());
  enterAsTable(code);
  return <Entered>{(view) => <Table view={view} />}</Entered>;
}

/** Whoever followed an invitation here has already chosen. */
function askToBeATable(): void {
  const stop = onChange(online, () => {
    const asking = latest.value?.offers.find(({ kind }) => kind === "be_table");
    stop();
    if (asking) move(asking);
  });
}

/** `children` go in its header. */
export function Table({ view, children }: { view: View; children?: ComponentChildren }) {
  const asks = offersAt("asked", view, true).some(({ takes }) => takes !== "nothing");
  const game = pagesOf(view.game);
  const hidden = view.paused ? [] : (game.hides?.(view, true) ?? []);
  return (
    <div
      class={`tv in-${view.phase} ${asks || view.secrets.length || (view.seat !== null && !view.room.alone) ? "asking" : ""}`}
    >
      <div class="backdrop" aria-hidden="true">
        {game.Backdrop ? <game.Backdrop view={view} /> : !game.theme && <Spotlights />}
      </div>
      <header>
        {!view.room.alone && <Logo />}
        <h1 data-title>
          <span>{titleOf(view)}</span>
        </h1>
        {children}
        {(canListen(view) || isLive(microphone.value)) && <MicrophoneSwitch />}
        <Menu view={view} tv />
      </header>
      <main>
        <Requests view={view} tv />
        {example.value ? <Example view={view} /> : <Play view={view} prompted={!hidden.includes("prompt")} />}
        {!view.game && <Crowd view={view} />}
      </main>
      <footer>
        {view.game && !hidden.includes("seats") && <Seats view={view} />}
        <Captions view={view} />
        {view.game && !view.room.alone && <Invite view={view} />}
      </footer>
    </div>
  );
}

function Play({ view, prompted }: { view: View; prompted: boolean }) {
  const asking = view.offers.some(({ kind }) => kind === "unask");
  const onlooking = view.role === "watcher" && !view.game ? [t("onlooking")] : view.table_prompt;
  const prompt = (
    <h2 class={prompted ? undefined : "unseen"}>
      {view.paused && <Picture of="⏸️" />} <Said text={(!asking && onlooking) || view.prompt} />
    </h2>
  );
  return (
    <>
      {prompted ? <Fit class="prompt">{prompt}</Fit> : prompt}
      <div class="stage">
        <Stage view={view} />
      </div>
      <Fit class={css.moves}>
        <Secrets view={view} />
        <Offers view={view} tv />
      </Fit>
    </>
  );
}

function Stage({ view }: { view: View }) {
  const game = pagesOf(view.game);
  if (!view.game) return <Lobby view={view} />;
  if (view.phase === "over" && game.ending)
    return (
      <Fit class="ending">
        <Ending {...game.ending(view)} tv />
      </Fit>
    );
  if (game.Tv) return <game.Tv view={view} />;
  return (
    <p class={css.emblem}>
      <Picture of={pictureOfGame(view.game)} />
    </p>
  );
}

function Captions({ view }: { view: View }) {
  const line = caption.value;
  const silent = voiceFailed.value || !view.room.speaking;
  return (
    <div class="captions">
      <TurnOn view={view} />
      {line && !example.value && (
        <p class={css.caption}>
          <Picture of={silent ? "🔇" : line.voice === "mentor" ? "🎓" : "💬"} /> <Said text={line.text} />
        </p>
      )}
      {silent && <p class={`note ${css.caption}`}>{t("no_voice")}</p>}
    </div>
  );
}
