import { useEffect, useRef } from "preact/hooks";
import type { OfferProps } from "../contract/shapes";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { Picture } from "../parts/Picture";
import { agreeTo } from "../parts/Question";
import { borrow, borrowingFor } from "../sound/borrowing";
import { dictate, microphone, microphonePossible, microphoneRefused } from "../sound/microphone";
import { hush, play } from "../sound/speaker";
import { view } from "../state/connection";
import { preferences } from "../state/preferences";

/** Which microphone would hear a value: this page's, or failing that another in the room. */
function source(): "own" | "borrowed" | null {
  const room = view.value?.room;
  if (!room?.listening) return null;
  if (microphonePossible() && !(microphoneRefused.value && room.microphones)) return "own";
  return room.microphones ? "borrowed" : null;
}

function stop(offer: string): void {
  if (microphone.value.offer === offer) dictate(null);
  if (borrowingFor.value === offer) borrow(null);
}

/** Someone who cannot read cannot type either, so they are told what else they can do. */
export function WithoutAMicrophone() {
  const stuck = preferences.value.reader === "app" && !source();
  useEffect(() => {
    if (stuck) play([{ text: [t("no_microphone_advice")], voice: "host", rate: 1, private: true }]);
  }, [stuck]);
  return stuck ? (
    <p class="note">
      <Picture of="⌨️🎤" /> {t("no_microphone_advice")}
    </p>
  ) : null;
}

/** Takes an offer's value from whichever microphone the room has. */
export function SayIt({ offer, onTaken, label = t("say_it") }: OfferProps & { label?: string }) {
  const active = microphone.value.offer === offer.id || borrowingFor.value === offer.id;
  const used = useRef(false);
  // What is said goes straight to the host, so the page knows only that the offer has been replaced.
  useEffect(
    () => () => {
      stop(offer.id);
      if (used.current) onTaken?.();
      used.current = false;
    },
    [offer.id],
  );
  const from = source();
  if (!from) return null;
  const start = async () => {
    if (from === "borrowed" && offer.secret && !(await agreeTo([t("say_secret_to_room")]))) return;
    hush();
    used.current = true;
    (from === "own" ? dictate : borrow)(offer.id);
  };
  return (
    <Button
      picture={active ? "🔴" : "🎤"}
      aria-pressed={active}
      onClick={() => (active ? stop(offer.id) : start())}
    >
      {active ? t(from === "own" ? "listening_now" : "room_is_listening") : label}
    </Button>
  );
}
