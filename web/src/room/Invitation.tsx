// How to join: in full in the lobby, and in a corner of the TV all through a game.
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { JauntyTiles } from "../parts/Logo";
import { Sheet, SheetButton } from "../parts/Sheet";
import type { View } from "../view";
import * as css from "./Invitation.module.css";

const chosen = signal(0);

function linkOf({ room: { urls, code } }: View): URL {
  return new URL(urls[chosen.value % urls.length] ?? `${location.origin}/play/${code}`);
}

function Qr({ view }: { view: View }) {
  const link = linkOf(view).href;
  return <img class={css.qr} src={`/api/qr?text=${encodeURIComponent(link)}`} alt={t("qr", { link })} />;
}

export function Invitation({ view }: { view: View }) {
  const { code, urls } = view.room;
  return (
    <div class={css.invitation}>
      <Qr view={view} />
      <div class="stack">
        <p>
          {t("scan_or_open")} <strong class={css.address}>{linkOf(view).host}</strong>
        </p>
        <p class={view.room.public ? `${css.roomCode} ${css.long}` : css.roomCode}>
          <span class="unseen">{t("room_code")} </span>
          <JauntyTiles letters={code} />
        </p>
        <InviteAnotherHome view={view} />
        {urls.length > 1 && (
          <Button picture="📶" onClick={() => chosen.value++}>
            {t("other_address", { number: (chosen.value % urls.length) + 1, count: urls.length })}
          </Button>
        )}
      </div>
    </div>
  );
}

export function InviteAnotherHome({ view }: { view: View }) {
  if (!view.room.public) return null;
  return (
    <SheetButton look="quiet" label={t("invite_home")} picture="🌍">
      {() => <LinkForAnotherHome view={view} />}
    </SheetButton>
  );
}

function LinkForAnotherHome({ view }: { view: View }) {
  const [copied, setCopied] = useState(false);
  const link = `${linkOf(view).origin}/play/${view.room.code}?home=new`;
  const copy = () => navigator.clipboard.writeText(link).then(() => setCopied(true));
  return (
    <div class="stack">
      <p>{t("invite_home_about")}</p>
      <label class="labelled">
        {t("invitation_link")}
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {navigator.clipboard && (
        <Button look="main" picture="📋" onClick={copy}>
          {t("copy_link")}
        </Button>
      )}
      <p role="status">{copied && t("link_copied")}</p>
    </div>
  );
}

export function Invite({ view }: { view: View }) {
  const [open, setOpen] = useState(false);
  const label = t("invite", { code: view.room.code });
  return (
    <>
      <button
        type="button"
        class={css.invite}
        aria-label={label}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <Qr view={view} />
        {view.room.public ? t("join") : view.room.code}
      </button>
      {open && (
        <Sheet title={label} onClose={() => setOpen(false)}>
          <Invitation view={view} />
        </Sheet>
      )}
    </>
  );
}
