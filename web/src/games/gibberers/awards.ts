import type { Award, Clip } from "../../contract/shapes";
import type { Board, Hunch, Moment } from "../../generated/gibberers";
import { t } from "../../lines";
import { nameOf } from "../../parts/Player";
import type { View } from "../../view";

/** To each of those who did it most. */
function toPlayers(name: string, picture: string, credited: number[]): Award[] {
  const times = (seat: number) => credited.filter((one) => one === seat).length;
  const count = Math.max(0, ...credited.map(times));
  const to = [...new Set(credited)].filter((seat) => times(seat) === count).map(nameOf);
  if (!count) return [];
  return [{ picture, title: t(`award_${name}`), to: to.join(" & "), why: t(`award_${name}_why`, { count }) }];
}

export function clipOf({ kind, word, meaning, picture, name, hunch, count }: Moment): Clip {
  const note = t(`reel_${kind}_note`, { name: name || t("somebody"), taken_for: hunch, count });
  return { title: t(`reel_${kind}`), word, meaning, picture, note };
}

export function awards({ board, seats, departed }: View<Board>): Award[] {
  const won = board.lessons.filter(({ success }) => success);
  const people = (credited: (number | null)[]) =>
    credited.filter((seat): seat is number =>
      [...seats, ...departed].some((one) => one.seat === seat && !one.bot),
    );
  const wrong = ([] as Hunch[])
    .concat(...board.lessons.map(({ hunches }) => hunches))
    .filter(({ right }) => !right);
  return [
    ...toPlayers("mentor", "🎓", people(won.map(({ mentor_seat }) => mentor_seat))),
    ...toPlayers("student", "🧠", people(won.map(({ solver_seat }) => solver_seat))),
    ...toPlayers("dreamer", "💭", people(wrong.map(({ seat }) => seat))),
  ];
}
