import type { ComponentChildren, JSX } from "preact";
import { Picture } from "./Picture";

type Props = JSX.IntrinsicElements["button"] & {
  picture?: string;
  look?: "main" | "card" | "quiet" | "icon";
  children: ComponentChildren;
};

/** An `icon` button shows its picture alone, and keeps its label for those who listen. */
export function Button({ picture = "", look = "quiet", children, ...rest }: Props) {
  return (
    <button type="button" class={`button ${look}`} {...rest}>
      <Picture of={picture} />
      <span class={look === "icon" ? "unseen" : "label"}>{children}</span>
    </button>
  );
}
