import { signal } from "@preact/signals";
import { recall, remember } from "../storage";

/** A seat's own settings. They stay on its device, so they cost the other players nothing. */
export interface Preferences {
  /** Who reads the page: nobody, the app's voice or the player's screen reader. Never two at once. */
  reader: "none" | "app" | "own";
  large: boolean;
  contrast: boolean;
  pictures: boolean;
  still: boolean;
  rate: number;
}

const DEFAULTS: Preferences = {
  reader: "none",
  large: false,
  contrast: matchMedia("(prefers-contrast: more)").matches,
  pictures: false,
  still: matchMedia("(prefers-reduced-motion: reduce)").matches,
  rate: 1,
};

// A host's laptop may show the table and a seat side by side.
const KEY = location.pathname.startsWith("/table") ? "table-preferences" : "preferences";

export const preferences = signal({
  ...DEFAULTS,
  ...recall<Partial<Preferences>>("localStorage", KEY, {}),
});

export function prefer(changes: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...changes };
  remember("localStorage", KEY, preferences.value);
}

// With room enough, a TV or a phone is one screen that never scrolls. Zoomed in, it is an ordinary page.
const ROOM_ENOUGH = {
  "fitted-tv": "(min-width: 900px) and (min-height: 500px)",
  "fitted-phone": "(min-width: 21em) and (min-height: 32em)",
};

/** Keeps the root element's classes, which the styles go by. */
export function applyPreferences(): void {
  for (const [name, query] of Object.entries(ROOM_ENOUGH)) {
    const room = matchMedia(query);
    const apply = () => {
      document.documentElement.classList.toggle(name, room.matches && !preferences.value.large);
    };
    room.addEventListener("change", apply);
    preferences.subscribe(apply);
  }
  preferences.subscribe((chosen) => {
    for (const name of ["large", "contrast", "pictures", "still"] as const) {
      document.documentElement.classList.toggle(name, chosen[name]);
    }
  });
}
