import { Tiles } from "./Words";
import * as css from "./Logo.module.css";

export function JauntyTiles({ letters }: { letters: string }) {
  return (
    <span class={css.jaunty}>
      <Tiles letters={letters} />
    </span>
  );
}

export function Logo() {
  return (
    <span class="logo">
      <JauntyTiles letters="gibble" />
    </span>
  );
}
