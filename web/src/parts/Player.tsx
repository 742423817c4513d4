import { t } from "../lines";
import { view } from "../state/connection";
import { TABLE } from "../view";
import { colouredFor } from "./colours";
import { Picture } from "./Picture";
import "./Player.css";

function seatOf(number: number): { name: string; picture: string } {
  if (number === TABLE) return { name: t("the_table"), picture: "🎙️" };
  const { seats = [], departed = [] } = view.value ?? {};
  return [...seats, ...departed].find(({ seat }) => seat === number) ?? { name: t("the_app"), picture: "🤖" };
}

export function nameOf(seat: number): string {
  return seatOf(seat).name;
}

export function Avatar({ seat }: { seat: number }) {
  return (
    <span class="avatar" style={colouredFor(seat)}>
      <Picture of={seatOf(seat).picture || "🙂"} />
    </span>
  );
}

export function Player({ seat }: { seat: number }) {
  return (
    <span class="player">
      <Avatar seat={seat} />
      <bdi class="name">{nameOf(seat)}</bdi>
    </span>
  );
}
