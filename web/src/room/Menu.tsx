import type { ComponentChildren } from "preact";
import { pagesOf } from "../contract/pages";
import { t } from "../lines";
import { Folded } from "../offers/Control";
import { Settings } from "../offers/GamePicker";
import { offersAt } from "../offers/placing";
import { Button } from "../parts/Button";
import { Picture } from "../parts/Picture";
import { SheetButton } from "../parts/Sheet";
import { musicWanted, wantMusic } from "../sound/music";
import { examplesWanted, showExample, wantExamples } from "../staging/Example";
import { KeepsakeButton } from "../staging/KeepsakeButton";
import { command } from "../state/connection";
import { keyOf, type View } from "../view";
import { askFor } from "./Answer";
import { AskAnything } from "./AskAnything";
import { Invitation } from "./Invitation";
import { SeatSettings } from "./SeatSettings";
import { Transcript } from "./Transcript";
import { VolumeButtons } from "./VolumeButtons";
import * as css from "./Menu.module.css";

const COMMANDS = { rules: "📘", repeat: "🔂", turn: "👉", score: "🏆", help: "🗨️" };
const ABOUT_PLAYERS = [
  "join",
  "add_bot",
  "skip",
  "replace",
  "welcome_back",
  "rename",
  "remove",
  "make_owner",
  "move_home",
  "join_alone",
  "leave",
];

interface Props {
  view: View;
  tv: boolean;
  close: () => void;
}

export function Menu({ view, tv, children }: { view: View; tv: boolean; children?: ComponentChildren }) {
  return (
    <>
      <SheetButton label={t("seat_settings")} picture="👓">
        {() => <SeatSettings />}
      </SheetButton>
      <SheetButton label={t("menu")} picture="⚙️">
        {(close) => (
          <>
            <div class={css.menus}>
              <Running view={view} tv={tv} close={close} />
              <Help view={view} tv={tv} close={close} />
              <People view={view} tv={tv} close={close} />
            </div>
            {children}
            <Hearing view={view} />
          </>
        )}
      </SheetButton>
    </>
  );
}

function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div>
      <h3>{title}</h3>
      <div class={css.menu}>{children}</div>
    </div>
  );
}

function Running({ view, tv, close }: Props) {
  // Between games, each game's settings are beside its cover.
  const beside = view.offers.some(({ kind }) => kind === "start") ? Object.values(view.game_settings) : [];
  const settings = offersAt("settings", view, tv).filter(
    ({ about }) => !beside.some((names) => names.includes(about)),
  );
  const offers = offersAt("menu", view, tv).filter(({ kind }) => !ABOUT_PLAYERS.includes(kind));
  if (!tv && !offers.length && !settings.length) return null;
  return (
    <Section title={t("menu_game")}>
      {offers.map((offer) => (
        <Folded key={keyOf(offer)} offer={offer} onTaken={close} />
      ))}
      <Settings label={t("settings")} offers={settings} />
      {tv && (
        <>
          <VolumeButtons view={view} />
          <Button picture="🎵" aria-pressed={musicWanted.value} onClick={() => wantMusic(!musicWanted.value)}>
            {t("music")}
          </Button>
          <Button
            picture="🐣"
            aria-pressed={examplesWanted.value}
            onClick={() => wantExamples(!examplesWanted.value)}
          >
            {t("examples")}
          </Button>
        </>
      )}
    </Section>
  );
}

function Help({ view, tv, close }: Props) {
  const game = pagesOf(view.game);
  const ask = async (name: string) => (await (tv ? command : askFor)(name)) && close();
  const replay = () => {
    close();
    showExample(view);
  };
  return (
    <Section title={t("menu_help")}>
      {Object.entries({ ...COMMANDS, ...game.commands }).map(([name, picture]) => (
        <Button key={name} picture={picture} onClick={() => ask(name)}>
          {t(`command_${name}`)}
        </Button>
      ))}
      {!tv && (
        <SheetButton look="quiet" label={t("ask_anything")} picture="💬">
          {() => <AskAnything onAsked={close} />}
        </SheetButton>
      )}
      {tv && game.example && view.phase !== "over" && (
        <Button picture="🎬" onClick={replay}>
          {t("show_example")}
        </Button>
      )}
      <SheetButton look="quiet" label={t("transcript")} picture="💬">
        {() => <Transcript />}
      </SheetButton>
    </Section>
  );
}

function People({ view, tv, close }: Props) {
  const offers = offersAt("menu", view, tv).filter(({ kind }) => ABOUT_PLAYERS.includes(kind));
  return (
    <Section title={t("players")}>
      <SheetButton look="quiet" label={t("invite", { code: view.room.code })} picture="📱">
        {() => <Invitation view={view} />}
      </SheetButton>
      {offers.map((offer) => (
        <Folded key={keyOf(offer)} offer={offer} onTaken={close} />
      ))}
    </Section>
  );
}

export function hearsBadly({ room }: View): boolean {
  return !room.listening || Boolean(room.listening_help);
}

/** Why the host cannot listen, or what it lacks to listen well. */
export function Hearing({ view }: { view: View }) {
  const { listening, listening_help } = view.room;
  if (!hearsBadly(view)) return null;
  return (
    <p class="note">
      <Picture of={listening ? "👂" : "🔇"} /> {!listening && t("cannot_listen")} {listening_help}
    </p>
  );
}

export function Keepsakes({ view }: { view: View }) {
  if (!view.record || view.phase !== "over") return null;
  return (
    <>
      <KeepsakeButton game={view.game} board={view.board} evening={view.evening} />
      <a class="button quiet" href={`/records/${view.record}`} target="_blank" rel="noopener">
        <Picture of="📜" /> {t("see_record")}
      </a>
      {view.phrasebook && (
        <a class="button quiet" href={`/phrasebooks/${view.phrasebook}`} target="_blank" rel="noopener">
          <Picture of="📖" /> {t("phrasebook")}
        </a>
      )}
    </>
  );
}
