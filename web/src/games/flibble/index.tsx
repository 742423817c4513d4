import type { GamePages } from "../../contract/pages";
import type { Board } from "../../generated/flibble";
import { t } from "../../lines";
import { PlainControl } from "../../offers/Control";
import { isAwaited } from "../../view";
import { Cubes, Library, Poster } from "./drawings";
import { ending, keepsake } from "./ending";
import { example } from "./example";
import { Phone, Secrets } from "./Phone";
import { Evening } from "./record";
import { CUES, DRUM_ROLL, MINUET, PONDERING } from "./sounds";
import { Tv } from "./Tv";
import "./theme.css";

const AT_HAND = ["swap", "pick", "insist", "challenge"];
const MUSIC = { coin: MINUET, match: PONDERING, vote: PONDERING, over: MINUET };

export const flibble: GamePages<Board> = {
  picture: "🔤",
  theme: "flibble",
  Poster,
  Backdrop: Library,
  Tv,
  Phone,
  Secrets,
  Standing: ({ view: { board }, seat }) => {
    const standing = board.standings.find((other) => other.seat === seat);
    return standing ? <Cubes count={standing.cubes} goal={board.goal} /> : null;
  },
  hides: (view, tv) => {
    if (view.phase === "reveal") return ["prompt", "seats"];
    if (tv) return view.phase === "scores" || view.phase === "vote" ? ["seats"] : [];
    const asked = (kind: string) => view.offers.some((offer) => offer.kind === kind && !offer.aside);
    return (isAwaited(view) && (asked("match") || asked("insist"))) || view.timer ? ["prompt"] : [];
  },
  title: ({ game, phase, board: { round } }) => [
    t(`game_${game}`),
    phase === "over" ? "" : t("round", { round }),
  ],
  place: ({ kind, aside }) => {
    if (kind === "match") return "scene";
    return (aside || kind === "insist") && AT_HAND.includes(kind) ? "at hand" : undefined;
  },
  controls: {
    insist: (props) => <PlainControl {...props} secondary />,
    // A reveal moves on by itself, so nothing should urge a player to cut it short.
    next: ({ view, ...props }) => <PlainControl {...props} secondary={view.phase === "reveal"} />,
  },
  pictures: { challenge: "🚩", insist: "💪", lock: "🔒", pick: "🃏", swap: "🔄" },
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
