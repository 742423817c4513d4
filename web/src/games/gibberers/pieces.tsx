// The game's pieces: tokens, badges and cards.
import type { ComponentChildren } from "preact";
import type { Coining, Token } from "../../generated/gibberers";
import { t } from "../../lines";
import { Picture } from "../../parts/Picture";
import { Hear } from "../../parts/Words";
import type { OnBoard } from "./props";
import * as css from "./pieces.module.css";

type Icon = Token["icon"];

export const ICON_PICTURES: Record<Icon, string> = {
  daily: "🏠",
  concept: "💡",
  military: "🛡️",
  science: "🔬",
  wonder: "✨",
};
const MOST_TOKENS = 5;

export function Tokens({ count, of = MOST_TOKENS, label }: { count: number; of?: number; label?: string }) {
  return (
    <span class="tokens" role="img" aria-label={label ?? t("tokens", { count })}>
      {Array.from({ length: of }, (_, index) => (
        <span key={index} class={index < count ? css.token : `${css.token} ${css.spent}`} />
      ))}
    </span>
  );
}

/** With open cards the tokens only buy hints, so the one answer is shown beside them. */
export function Chances({ board }: OnBoard) {
  return (
    <>
      <Tokens count={board.tokens} />
      {board.open_card && (
        <strong class={css.oneAnswer}>
          <Picture of="☝️" /> {t("one_answer")}
        </strong>
      )}
    </>
  );
}

export function Badges({ badges }: { badges: Token[] }) {
  const names = badges.map(({ icon, flipped }) =>
    t(flipped ? "flipped" : "badge", { icon: t(`icon_${icon}`) }),
  );
  return (
    <span class="badges" role="img" aria-label={names.join(", ") || t("no_badges")}>
      {badges.map(({ icon, flipped }, index) => (
        <span key={index} class={`badge ${icon} ${flipped ? css.flipped : ""}`} style={{ "--index": index }}>
          <Picture of={ICON_PICTURES[icon]} />
        </span>
      ))}
    </span>
  );
}

export function unflipped(icons: Icon[]): Token[] {
  return icons.map((icon) => ({ icon, flipped: false }));
}

/** Like beside like, since pairs and sets are what count. */
export function sorted(badges: Token[]): Token[] {
  const kinds = Object.keys(ICON_PICTURES);
  return [...badges].sort((one, other) => kinds.indexOf(one.icon) - kinds.indexOf(other.icon));
}

/** The ideas on the table, one of which is in the Mentor's head. */
export function OpenCard({ board }: OnBoard) {
  return (
    <ol class="entries wrapping midway" aria-label={t("card")}>
      {board.cards[0]?.entries.map(({ meanings, icons, picture }, index) => (
        <li key={meanings[0]} class="paper" style={{ "--index": index }}>
          <Picture of={picture || "💬"} />
          <strong>{meanings[0]}</strong>
          <Badges badges={unflipped(icons)} />
        </li>
      ))}
    </ol>
  );
}

/** A clay tablet, on which the civilization writes its words. */
export function Tablet({ picture, children }: { picture: string; children: ComponentChildren }) {
  return (
    <div class="tablet row wrapping midway paper">
      <Picture of={picture} />
      <div>{children}</div>
    </div>
  );
}

/** Whatever is public of a word in the making. */
export function NewWord({ coining }: { coining: Coining }) {
  return (
    <Tablet key={coining.meanings?.[0]} picture={coining.picture || "💭"}>
      {coining.draft ? <Hear word={coining.draft} /> : <span class={css.blank} />}
      <p class={css.sense}>{coining.meanings?.[0]}</p>
    </Tablet>
  );
}
