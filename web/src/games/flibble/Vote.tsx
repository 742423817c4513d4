import type { Board, ShownWord } from "../../generated/flibble";
import { t } from "../../lines";
import { Picture } from "../../parts/Picture";
import type { View } from "../../view";
import { Book, Leaf, Stamp } from "./Book";
import { Author, nameOn } from "./entries";
import { Entry } from "./Reveal";
import * as css from "./Vote.module.css";

function offlineOf({ seats, waiting }: View) {
  return seats.filter(({ seat, phone, connected }) => phone && !connected && waiting.includes(seat));
}

/** How to get past a voter whose phone has gone. */
export function SkipHint({ view }: { view: View }) {
  const [absent] = offlineOf(view);
  if (!absent) return null;
  return (
    <p class={css.skipHint}>
      <Picture of="🔌" /> <span>{t("how_to_skip", { name: absent.name })}</span>
    </p>
  );
}

export function challengedBy(board: Board, { challenge }: ShownWord): string {
  const name = nameOn(board, challenge?.by ?? 0);
  return name ? t("challenged_by", { name }) : t("challenged");
}

/** Who challenged a word, and how the vote went. */
export function ruling(board: Board, shown: ShownWord): string {
  const { allow = 0, forbid = 0 } = shown.challenge ?? {};
  const key = forbid > allow ? "forbidden_by_vote" : "stands_by_vote";
  return t(key, { challenged: challengedBy(board, shown), allow, forbid });
}

export function Vote({ view, shown }: { view: View<Board>; shown: ShownWord }) {
  const { board, seats, waiting } = view;
  const votes = (seat: number) => seats.some((one) => one.seat === seat && !one.bot && !one.away);
  const jury = board.standings.filter(({ seat }) => seat !== shown.author && votes(seat));
  const offline = offlineOf(view).map(({ seat }) => seat);
  return (
    <Book>
      <Leaf head={t("disputed_entry")}>
        <Entry board={board} shown={shown} />
        <div class="stamped enter-stamp">
          <Stamp tone="bad">{challengedBy(board, shown)}</Stamp>
        </div>
      </Leaf>
      <Leaf head={t("jury")}>
        <p class={css.charge}>{t("charge")}</p>
        <ul class={css.jury} aria-label={t("jury")}>
          {jury.map(({ seat }) => (
            <li key={seat}>
              <Author board={board} seat={seat} />
              {waiting.includes(seat) ? (
                <span class="note">{t(offline.includes(seat) ? "seat_offline" : "seat_awaited")}</span>
              ) : (
                <span class="wax-seal enter-stamp" role="img" aria-label={t("voted")} />
              )}
            </li>
          ))}
        </ul>
        <SkipHint view={view} />
      </Leaf>
    </Book>
  );
}
