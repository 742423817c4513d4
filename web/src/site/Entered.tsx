import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { LiveRegion } from "../access/LiveRegion";
import { useTheme } from "../contract/theme";
import { t } from "../lines";
import { Notices } from "../parts/Notices";
import { Said } from "../parts/Words";
import { AskBeforeSecret } from "../room/AskBeforeSecret";
import { turnedAway, view } from "../state/connection";
import { titleOf } from "../state/status";
import type { View } from "../view";
import { CodeForm } from "./Home";
import { Site } from "./Site";
import * as css from "./Entered.module.css";

function keepAwake(): void {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

/** Draws its children once the page is in a room, and until then says why it is not. */
export function Entered({ children }: { children: (view: View) => ComponentChildren }) {
  const shown = view.value;
  const reason = turnedAway.value;
  const title = shown && titleOf(shown);
  useEffect(() => {
    if (title) document.title = t("page_title", { title });
  }, [title]);
  useTheme(shown?.game);
  useEffect(() => {
    keepAwake();
    document.addEventListener("visibilitychange", keepAwake);
    // Safari grants the lock only after a tap.
    document.addEventListener("click", keepAwake, { once: true });
  }, []);
  if (reason) {
    return (
      <Site title={t("join_title")}>
        <p class="problem" role="alert">
          <Said text={reason} />
        </p>
        <CodeForm />
      </Site>
    );
  }
  if (!shown) return <p class={css.connecting}>{t("connecting")}</p>;
  return (
    <>
      {children(shown)}
      <Notices />
      <LiveRegion />
      <AskBeforeSecret />
    </>
  );
}
