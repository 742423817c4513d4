import { t } from "../lines";
import { Button } from "../parts/Button";
import { hush, sayNow } from "../sound/speaker";
import { type Preferences, prefer, preferences } from "../state/preferences";
import * as css from "./SeatSettings.module.css";

const SWITCHES = [
  ["large", "🔍"],
  ["contrast", "🌓"],
  ["pictures", "🖼️"],
  ["still", "🧘"],
] as const;

const RATES = [
  { rate: 1, name: "rate_normal", picture: "🚶" },
  { rate: 0.75, name: "rate_slow", picture: "🐢" },
  { rate: 1.4, name: "rate_fast", picture: "🐇" },
] as const;

function choose(changes: Partial<Preferences>, spoken: string): void {
  prefer(changes);
  if (preferences.value.reader === "own") hush();
  else sayNow([spoken]);
}

function switched(name: string, on: boolean): string {
  return t(on ? "switched_on" : "switched_off", { setting: t(name) });
}

/** Also on the joining screen, since whoever needs it could not find it anywhere else. */
export function ReadToMe() {
  const reads = preferences.value.reader === "app";
  return (
    <Button
      picture="👂"
      aria-pressed={reads}
      onClick={() =>
        choose({ reader: reads ? "none" : "app" }, reads ? switched("read", false) : t("read_how"))
      }
    >
      {t("read")}
    </Button>
  );
}

/** Each setting has a picture and says what it did, so that none has to be read. */
export function SeatSettings() {
  const chosen = preferences.value;
  const own = chosen.reader === "own";
  const at = RATES.findIndex(({ rate }) => rate === chosen.rate);
  const now = RATES[at] ?? RATES[0];
  const next = RATES[at + 1] ?? RATES[0];
  return (
    <div class={css.seatSettings}>
      <ReadToMe />
      <Button
        picture="🦯"
        aria-pressed={own}
        onClick={() => choose({ reader: own ? "none" : "own" }, switched("own_reader", false))}
      >
        {t("own_reader")}
      </Button>
      {SWITCHES.map(([name, picture]) => (
        <Button
          key={name}
          picture={picture}
          aria-pressed={chosen[name]}
          onClick={() => choose({ [name]: !chosen[name] }, switched(`prefer_${name}`, !chosen[name]))}
        >
          {t(`prefer_${name}`)}
        </Button>
      ))}
      <Button picture={now.picture} onClick={() => choose({ rate: next.rate }, t(next.name))}>
        {t(now.name)}
      </Button>
      {own && <p class="note">{t("own_reader_advice")}</p>}
    </div>
  );
}
