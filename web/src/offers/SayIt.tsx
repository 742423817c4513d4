import { useEffect } from "preact/hooks";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { agreeTo } from "../parts/Question";
import { borrow, borrowingFor } from "../sound/borrowing";
import { dictate, microphone, microphonePossible, microphoneRefused } from "../sound/microphone";
import { hush } from "../sound/speaker";
import { view } from "../state/connection";
import type { Offer } from "../view";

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

/** Takes an offer's value from whichever microphone the room has. */
export function SayIt({ offer, label = t("say_it") }: { offer: Offer; label?: string }) {
  const active = microphone.value.offer === offer.id || borrowingFor.value === offer.id;
  useEffect(() => () => stop(offer.id), [offer.id]);
  const from = source();
  if (!from) return null;
  const start = async () => {
    if (from === "borrowed" && offer.secret && !(await agreeTo([t("say_secret_to_room")]))) return;
    hush();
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
