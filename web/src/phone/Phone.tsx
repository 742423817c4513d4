import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { readElement } from "../access/reading";
import { pagesOf } from "../contract/pages";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { Logo } from "../parts/Logo";
import { Picture } from "../parts/Picture";
import { Avatar, nameOf } from "../parts/Player";
import { SheetButton } from "../parts/Sheet";
import { Spotlights } from "../parts/Spotlights";
import { Said } from "../parts/Words";
import { Answer } from "../room/Answer";
import { Menu } from "../room/Menu";
import { Offers, Requests } from "../room/Offers";
import { Resting } from "../room/Resting";
import { ReadToMe } from "../room/SeatSettings";
import { Seats } from "../room/Seats";
import { Secrets } from "../room/Secrets";
import { Entered } from "../site/Entered";
import { Ending } from "../staging/Ending";
import { SkipExample } from "../staging/Example";
import { linkedHome } from "../state/connection";
import { preferences } from "../state/preferences";
import { titleOf } from "../state/status";
import { enterAsPhone } from "../state/tokens";
import type { View } from "../view";
import { Alone, standInForATable } from "./Alone";
import { payAttention } from "./attention";
import { Dock } from "./Dock";
import { Returning } from "./Returning";
import * as css from "./Phone.module.css";

export function openPhone(code: string) {
  payAttention();
  standInForATable();
  enterAsPhone(code);
  return (
    <Entered>
      {(view) =>
        view.room.alone ? (
          <Alone view={view}>{(toggle) => <Phone view={view}>{toggle}</Phone>}</Alone>
        ) : (
          <Phone view={view} />
        )
      }
    </Entered>
  );
}

function readPage(): void {
  const main = document.querySelector("main");
  if (main) readElement(main);
}

function Phone({ view, children }: { view: View; children?: ComponentChildren }) {
  const { reader } = preferences.value;
  const joining = view.role === "watcher";
  const game = pagesOf(view.game);
  useEffect(() => scrollTo(0, 0), [view.phase, view.seat]);
  return (
    <div class={`phone in-${view.phase} ${joining ? "joining" : ""}`}>
      {!game.theme && (
        <div class="backdrop" aria-hidden="true">
          <Spotlights />
        </div>
      )}
      <header>
        {view.seat !== null && <Avatar seat={view.seat} />}
        <div class={css.whereabouts}>
          {view.seat === null ? <Logo /> : <bdi class="name">{nameOf(view.seat)}</bdi>}
          <h1 data-title>{titleOf(view)}</h1>
        </div>
        {reader === "app" && (
          <Button look="icon" picture="🔊" data-direct onClick={readPage}>
            {t("read_page")}
          </Button>
        )}
        {children}
        {game.Tools && <game.Tools view={view} />}
        <Menu view={view} tv={false}>
          <Seats view={view} />
          <p class="note">
            <Picture of={view.room.microphones ? "🔴" : "🔇"} />{" "}
            {t("room_status", { code: view.room.code, count: view.room.microphones })}
          </p>
        </Menu>
      </header>
      <main>
        <Requests view={view} tv={false} />
        {joining ? (
          <Joining view={view} />
        ) : view.room.example ? (
          <Watching view={view} />
        ) : (
          <Task view={view} />
        )}
      </main>
      <Answer view={view} />
      <Dock view={view} />
    </div>
  );
}

function Joining({ view }: { view: View }) {
  // At an ending the prompt is the table's, which says nothing of a newcomer's way in.
  const mayJoin = view.offers.some(({ kind, aside }) => kind === "join" && !aside);
  return (
    <>
      <h2 class="prompt">
        <Said text={view.phase === "over" && mayJoin ? [t("late_join")] : view.prompt} />
      </h2>
      <Returning view={view} />
      <Offers view={view} tv={false} />
      <div class="chips at-hand">
        <ReadToMe />
        <Whereabouts view={view} />
        {view.game && (
          <SheetButton look="quiet" label={t("watch")} picture="🍿">
            {() => <Scene view={view} />}
          </SheetButton>
        )}
      </div>
    </>
  );
}

/** The way in for whoever is not where their link supposes. */
function Whereabouts({ view: { room, offers } }: { view: View }) {
  if (!offers.some(({ kind }) => kind === "be_table")) return null;
  const invited = linkedHome() === "new";
  if (!invited && !room.public) return null;
  return (
    <a class="button quiet" href={`/${invited ? "table" : "play"}/${room.code}?home=new`}>
      <Picture of={invited ? "📺" : "🌍"} /> {t(invited ? "share_a_screen" : "in_another_home")}
    </a>
  );
}

function Watching({ view }: { view: View }) {
  return (
    <>
      <h2 class="prompt">{t("watch_example")}</h2>
      <Resting view={view} />
      <SkipExample />
    </>
  );
}

function Task({ view }: { view: View }) {
  return (
    <>
      <h2 class={pagesOf(view.game).hides?.(view, false).includes("prompt") ? "unseen" : "prompt"}>
        <Said text={view.prompt} />
      </h2>
      <Secrets view={view} />
      <Scene view={view} />
      <Offers view={view} tv={false} />
    </>
  );
}

function Scene({ view }: { view: View }) {
  const game = pagesOf(view.game);
  // biome-ignore-start lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what it can reach
  if (view.phase === "over" && game.ending)
    return (
      <section class="scrolls stack" tabIndex={0} aria-label={t("phase_over")}>
        <Ending {...game.ending(view)} />
      </section>
    );
  // biome-ignore-end lint/a11y/noNoninteractiveTabindex: as above
  if (game.Phone) return <game.Phone view={view} />;
  return view.offers.some(({ aside, kind }) => !aside && kind !== "admit") ? null : <Resting view={view} />;
}
