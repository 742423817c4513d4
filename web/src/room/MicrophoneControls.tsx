import { t } from "../lines";
import { Button } from "../parts/Button";
import { Picture } from "../parts/Picture";
import { isLive, level, microphone, setHeld, setOpen } from "../sound/microphone";
import { hush } from "../sound/speaker";
import { preferences } from "../state/preferences";
import * as css from "./MicrophoneControls.module.css";

function Meter() {
  const loudness = level.value;
  return (
    <span class={css.meter} aria-hidden="true">
      <span style={{ transform: `scaleX(${loudness.toFixed(2)})` }} />
    </span>
  );
}

/** Shows whether this page is listening, and is its mute. */
export function MicrophoneSwitch({ look }: { look?: "icon" }) {
  const state = microphone.value;
  return (
    <Button look={look} picture={isLive(state) ? "🔴" : "🎙️"} onClick={() => setOpen(!state.open)}>
      {t(state.open ? "mute" : "open_microphone")}
      {isLive(state) && <Meter />}
    </Button>
  );
}

export function HoldToTalk() {
  const { held } = microphone.value;
  const press = () => {
    hush();
    setHeld(true);
  };
  const isPressKey = (event: KeyboardEvent) => event.key === " " || event.key === "Enter";
  // A screen reader sends a whole click at once, so there one press starts and the next stops.
  const toggles = preferences.value.reader === "own";
  const holding = {
    onPointerDown: (event: PointerEvent) => {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      press();
    },
    onLostPointerCapture: () => setHeld(false),
    onKeyDown: (event: KeyboardEvent) => isPressKey(event) && !event.repeat && press(),
    onKeyUp: (event: KeyboardEvent) => isPressKey(event) && setHeld(false),
    onBlur: () => setHeld(false),
    onContextMenu: (event: Event) => event.preventDefault(),
  };
  return (
    <button
      type="button"
      class="button card hold"
      data-direct
      aria-pressed={held}
      {...(toggles ? { onClick: () => setHeld(!held) } : holding)}
    >
      <Picture of="🎤" /> {t(toggles ? "press_to_talk" : "hold_to_talk")}
    </button>
  );
}
