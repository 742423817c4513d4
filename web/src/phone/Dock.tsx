import { t } from "../lines";
import { Picture } from "../parts/Picture";
import { SheetButton } from "../parts/Sheet";
import { Said } from "../parts/Words";
import { HoldToTalk, MicrophoneSwitch } from "../room/MicrophoneControls";
import { Transcript } from "../room/Transcript";
import { isLive, microphone, microphonePossible } from "../sound/microphone";
import { secureAddress } from "../state/tokens";
import { currentLines } from "../state/transcript";
import { textOfLines, type View } from "../view";
import "./Dock.css";

/** Under the thumb: the latest caption, and the microphone. */
export function Dock({ view }: { view: View }) {
  const lines = currentLines();
  const live = isLive(microphone.value);
  const speaks = view.role !== "watcher" && view.room.listening && microphonePossible();
  return (
    <footer class="dock row wrapping">
      <p data-secret={lines.some((line) => line.private) || undefined}>
        <Said text={textOfLines(lines)} />
      </p>
      <SheetButton label={t("transcript")} picture="💬">
        {() => <Transcript />}
      </SheetButton>
      <SecureStep view={view} />
      {(speaks || live) && (
        <>
          <MicrophoneSwitch look="icon" />
          <HoldToTalk />
        </>
      )}
    </footer>
  );
}

/** Browsers lend their microphone only to HTTPS pages, so on plain HTTP it takes one more step. */
function SecureStep({ view }: { view: View }) {
  if (microphonePossible() || view.role === "watcher" || !view.room.listening) return null;
  return (
    <SheetButton label={t("use_microphone")} picture="🎤">
      {() => {
        const address = window.isSecureContext ? null : secureAddress(view);
        if (!address) return <p>{t(window.isSecureContext ? "microphone_missing" : "no_https")}</p>;
        return (
          <>
            <p>{t("https_why")}</p>
            <ul class="rows">
              <li>
                <Picture of="🍏" /> <p>{t("https_iphone")}</p>
              </li>
              <li>
                <Picture of="🤖" /> <p>{t("https_android")}</p>
              </li>
            </ul>
            <a class="button main" href={address}>
              <Picture of="🔐" /> {t("https_go")}
            </a>
          </>
        );
      }}
    </SheetButton>
  );
}
