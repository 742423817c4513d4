import { colouredFor } from "./colours";
import { Picture } from "./Picture";
import * as css from "./Creature.module.css";

/** A player as a figure on a stage: their animal's head on a body in their colour. */
export function Creature({ picture, colour }: { picture: string; colour: number }) {
  return (
    <span class="creature" aria-hidden="true">
      <span class={css.body} style={colouredFor(colour)} />
      <span class={css.head} style={colouredFor(colour)}>
        <Picture of={picture} />
      </span>
    </span>
  );
}
