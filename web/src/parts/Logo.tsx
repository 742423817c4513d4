import { Tiles } from "./Words";

export function Logo() {
  return (
    <span class="logo">
      <Tiles letters="gibble" />
    </span>
  );
}
