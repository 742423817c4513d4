import { Tiles } from "./Words";
import "./Logo.css";

export function Logo() {
  return (
    <span class="logo">
      <Tiles letters="gibble" />
    </span>
  );
}
