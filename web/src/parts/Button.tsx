import type { ComponentChildren, JSX } from "preact";
import { Picture } from "./Picture";
import "./Button.css";

type Props = JSX.IntrinsicElements["button"] & {
  picture?: string;
  look?: "main" | "card" | "quiet" | "icon";
  /** Why it cannot be used now. It stays in reach, so that the reason can be heard. */
  unavailable?: string;
  children: ComponentChildren;
};

/** An `icon` button shows its picture alone, and keeps its label for those who listen. */
export function Button({ picture = "", look = "quiet", unavailable, children, ...rest }: Props) {
  const disabled = unavailable
    ? { "aria-disabled": true, onClick: (event: Event) => event.preventDefault() }
    : {};
  return (
    <button type="button" class={`button ${look}`} {...rest} {...disabled}>
      <Picture of={picture} />
      <span class={look === "icon" ? "unseen" : "label"}>
        {children}
        {unavailable && <small class="grid"> {unavailable}</small>}
      </span>
    </button>
  );
}
