// The one tap that lets a page with the show speak and listen.
import { signal } from "@preact/signals";
import { onChange } from "../changes";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { setAudioSession, soundAllowed, soundStopped, wakeSound } from "../sound/context";
import { microphonePossible, setOpen } from "../sound/microphone";
import { hush } from "../sound/speaker";
import { example, showExample } from "../staging/Example";
import { command, online, tell, view } from "../state/connection";
import type { View } from "../view";

const tapped = signal(false);
let [isVoice, hasListened] = [false, false];

export function canListen({ role, room }: View): boolean {
  return (role === "table" || room.alone) && room.listening && microphonePossible();
}

export function askToBeTheVoice(): void {
  isVoice = true;
  tell("sound", { on: true });
}

/** Once only, so that a microphone that was muted stays so when the host restarts. */
function listenWhenItCan(shown: View | null): void {
  if (!tapped.value || hasListened || !shown || !canListen(shown)) return;
  hasListened = true;
  setOpen(true);
}

onChange(view, (shown) => {
  listenWhenItCan(shown);
  // Another page of this home has taken over, and a dropped connection is no reason to take it back.
  if (online.value && shown?.role !== "watcher") isVoice = tapped.value && Boolean(shown?.room.voice);
});
onChange(online, (on) => on && isVoice && askToBeTheVoice());

export function TurnOn({ view: shown }: { view: View }) {
  const start = async () => {
    tapped.value = true;
    setAudioSession({ speaks: true });
    askToBeTheVoice();
    listenWhenItCan(shown);
    await wakeSound();
    if (example.value) return showExample(shown);
    hush();
    command("repeat");
  };
  // Someone alone has tapped to join, and has the microphone's switch in the header.
  if (shown.room.alone ? !soundAllowed.value : !tapped.value || (soundStopped.value && shown.room.voice)) {
    return (
      <Button look="main" picture="🔊" autofocus onClick={start}>
        {t(canListen(shown) && !hasListened ? "allow_sound_and_microphone" : "allow_sound")}
      </Button>
    );
  }
  if (shown.room.voice || shown.role === "watcher") return null;
  return (
    <Button picture="🔈" onClick={start}>
      {t("speak_here")}
    </Button>
  );
}
