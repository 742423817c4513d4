import type { GamePages } from "../../contract/pages";
import type { Board } from "../../generated/gibberers";
import { t } from "../../lines";
import { PlainControl } from "../../offers/Control";
import { SecretCard } from "../../room/Secrets";
import { sayNow } from "../../sound/speaker";
import { Moment } from "../../staging/Moment";
import { preferences } from "../../state/preferences";
import type { View } from "../../view";
import { awards, clipOf } from "./awards";
import { example } from "./example";
import { glossary } from "./glossary";
import { Guess, NoteAHunch } from "./Hunches";
import { Hints } from "./hints";
import { Ideas } from "./Ideas";
import { keepsake } from "./keepsake";
import { Phone, Tools } from "./Phone";
import { type Proposal, ProposedWords } from "./Proposals";
import { place } from "./placing";
import { isTalking, roundsOf } from "./props";
import { Record } from "./record";
import { cues, music } from "./sounds";
import { LEVEL_PICTURES, Level } from "./Tally";
import { Tv } from "./Tv";
import { toldTurn } from "./talk";
import { Monuments } from "./world/Monuments";
import { Backdrop, Poster } from "./world/views";
import * as outcomeCss from "./Outcome.module.css";
import * as tallyCss from "./Tally.module.css";
import "./theme.css";

function draftOf(view: View | null) {
  const coining = view?.game === "gibberers" ? (view.board as Board).coining : null;
  return coining && coining.seat === view?.seat ? coining.draft : null;
}

export const gibberers: GamePages<Board, Proposal> = {
  picture: "🗿",
  theme: "gibberers",
  Poster,
  Backdrop,
  Tv,
  Phone,
  Tools,
  Secrets: ({ view }) => <SecretCard secrets={view.secrets} picture={view.board.entry?.picture} />,
  title: ({ phase, board }) => {
    const { civilization, generation, round } = board;
    if (!round || phase === "over" || phase === "tally") return [civilization || t("game_gibberers")];
    return [t("round_of_all", { round, rounds: roundsOf(board) }), civilization, t(`era_${generation}`)];
  },
  role: ({ phase, board }, { seat }) =>
    phase === "enlighten" && board.mentor === seat ? ["🎓", t("mentor")] : null,
  hides: (view, tv) => {
    const missing = view.seats.some(({ away, phone, connected }) => away || (phone && !connected));
    const seats = missing ? [] : (["seats"] as const);
    return (tv ? view.phase === "enlighten" : isTalking(view)) ? ["prompt", ...seats] : [...seats];
  },
  place,
  pictures: {
    agree: "👍",
    answer: "💡",
    appeal: "✋",
    bonus: "🎁",
    coin: "✏️",
    decline: "👎",
    drop_support: "↩️",
    entry: "🃏",
    finish: "🏁",
    give_up: "🏳️",
    hint: "🔮",
    honour: "🏅",
    introduce: "👋",
    keep: "✔️",
    know: "🙋",
    let_stand: "🔔",
    meaning: "🖼️",
    mend: "✏️",
    note: "📝",
    nudge: "👀",
    not_near: "👎",
    point: "👉",
    hunch: "💭",
    skip_practice: "⏭️",
    teach_us: "🎓",
    overrule: "⚖️",
    pronounce: "🗣️",
    quick_start: "⚡",
    redraw: "🔄",
    reread: "🔀",
    reveal_support: "🧩",
    say: "💬",
    suggest: "🎲",
    support: "🧩",
    withdraw: "↩️",
  },
  controls: {
    decline: (props) => <PlainControl {...props} secondary />,
    answer: Guess,
    entry: Ideas,
    hunch: NoteAHunch,
    hint: Hints,
    nudge: (props) => <PlainControl {...props} secondary />,
  },
  commands: { recap: "🧠" },
  glossary,
  lastTurn: ({ phase, board }) => {
    const last = board.talk[board.talk.length - 1];
    if (phase !== "enlighten" || !last) return null;
    // A mended sentence is told again.
    const id = `${board.round}/${board.talk.length}/${last.words}/${last.doubt}`;
    return { id, seat: last.seat, words: toldTurn(board, last) };
  },
  readOnArrival: (view, before) => {
    const draft = draftOf(view);
    if (!draft || draft.sounds === draftOf(before)?.sounds) return undefined;
    if (preferences.value.reader === "none") sayNow([draft]);
    return view.prompt;
  },
  cues,
  music,
  example,
  ending: (view) => ({
    result: (
      <>
        <div class={`paper ${tallyCss.verdictOfHistory}`}>
          <Level board={view.board} />
        </div>
        <Monuments board={view.board} />
        <div class={outcomeCss.triumph}>
          <Moment title={view.board.civilization} picture={LEVEL_PICTURES[view.board.level]} lasts={2200}>
            <p class="headline">{t(`level_${view.board.level}`)}</p>
          </Moment>
        </div>
      </>
    ),
    awards: awards(view),
    reel: view.board.reel.map(clipOf),
  }),
  keepsake,
  Record,
  deck: { Editor: ProposedWords },
};
