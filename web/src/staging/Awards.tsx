import type { Award } from "../contract/shapes";
import { t } from "../lines";
import { Picture } from "../parts/Picture";
import { type Beat, useBeats } from "./beats";
import * as css from "./Awards.module.css";

const MOST_SHOWN = 4;

export function Awards({ awards }: { awards: Award[] }) {
  const shown = awards.slice(0, MOST_SHOWN);
  const passed = useBeats(shown.map((_, index): Beat => [index ? 1300 : 2200, "land"]));
  if (!shown.length) return null;
  return (
    <ul class="awards wrapping midway" aria-label={t("awards")}>
      {shown.map(({ picture, title, to, why }, index) => (
        <li key={title} class={`paper ${index < passed ? "enter-flip" : "uncued"}`}>
          <Picture of={picture} />
          <h3>{title}</h3>
          <bdi class={css.winner}>{to}</bdi>
          <p class="note">{why}</p>
        </li>
      ))}
    </ul>
  );
}
