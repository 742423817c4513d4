import { t } from "../../../lines";
import { Picture } from "../../../parts/Picture";
import { type OnBoard, roundsOf } from "../props";
import * as piecesCss from "../pieces.module.css";
import * as css from "./Ages.module.css";

const ERA_PICTURES = ["🗿", "🏰", "🚂", "🏙️", "🚀"];

/** The road through the five eras, with a mark for each round. */
export function Ages({ board }: OnBoard) {
  const results = board.lessons.map(({ success }) => success);
  const { schedule, round, generation } = board;
  const progress = { played: results.length, rounds: roundsOf(board), won: results.filter(Boolean).length };
  const markOf = (place: number) => {
    if (place < results.length) return results[place] ? "won" : "lost";
    return place === round - 1 ? "now" : "";
  };
  return (
    <div class={`${css.ages} ${piecesCss.plate}`} role="img" aria-label={t("rounds_won", progress)}>
      {schedule.map((rounds, era) => (
        <span key={era} class={era < generation ? "" : css.toCome}>
          <Picture of={ERA_PICTURES[era] ?? ""} />
          {Array.from({ length: rounds }, (_, place) => (
            <i key={place} class={markOf(roundsOf(board, era) + place)} />
          ))}
        </span>
      ))}
    </div>
  );
}
