import type { GamePages } from "../../contract/pages";
import type { Board } from "../../generated/flibble";
import { t } from "../../lines";
import { PlainControl } from "../../offers/Control";
import { Clock } from "../../parts/Clock";
import { isAwaited } from "../../view";
import { Cubes, Library, Poster } from "./drawings";
import { ending, keepsake } from "./ending";
import { example } from "./example";
import { Phone, Secrets } from "./Phone";
import { place } from "./placing";
import { Evening } from "./record";
import { CUES, DRUM_ROLL, MINUET, PONDERING } from "./sounds";
import { Tv } from "./Tv";
import { WordChoices } from "./WordChoices";
import "./theme.css";

const MUSIC = { coin: MINUET, match: PONDERING, vote: PONDERING, over: MINUET };

export const flibble: GamePages<Board> = {
  picture: "🔤",
  theme: "flibble",
  Poster,
  Backdrop: Library,
  Tv,
  Phone,
  Secrets,
  Tools: ({ view: { timer, phase } }) => (timer && phase !== "reveal" ? <Clock timer={timer} /> : null),
  Standing: ({ view: { board }, seat }) => {
    const standing = board.standings.find((other) => other.seat === seat);
    return standing ? <Cubes count={standing.cubes} goal={board.goal} /> : null;
  },
  hides: (view, tv) => {
    if (view.phase === "reveal") return ["prompt", "seats"];
    if (view.phase === "scores") return tv ? ["seats", "ready"] : ["prompt"];
    if (tv) return view.phase === "vote" ? ["seats"] : [];
    const asked = (kind: string) => view.offers.some((offer) => offer.kind === kind && !offer.aside);
    return isAwaited(view) && (asked("match") || asked("insist")) ? ["prompt"] : [];
  },
  title: ({ game, phase, board: { round } }) => [
    t(`game_${game}`),
    phase === "over" ? "" : t("round", { round }),
  ],
  place,
  controls: {
    star: WordChoices,
    challenge: WordChoices,
    insist: (props) => <PlainControl {...props} secondary />,
    // A reveal moves on by itself, so nothing should urge a player to cut it short.
    next: ({ view, ...props }) => (
      <PlainControl {...props} secondary={props.secondary || view.phase === "reveal"} />
    ),
  },
  pictures: { challenge: "🚩", insist: "💪", lock: "🔒", pick: "🃏", star: "⭐", forecast: "🔮", swap: "🔄" },
  // The host is already reading the reveal to the whole room.
  readOnArrival: ({ phase }) => (phase === "reveal" ? [] : undefined),
  cues: { ...CUES, reveal: DRUM_ROLL },
  music: ({ phase }) => MUSIC[phase as keyof typeof MUSIC] ?? null,
  example: () => example(false),
  ending,
  keepsake,
  Record: Evening,
  deck: {},
};
