// One small round, played out before a room's first game.

import type { Gloss, Slide } from "../../contract/shapes";
import { t } from "../../lines";
import { Sentence } from "../../parts/Glossary";
import { Picture } from "../../parts/Picture";
import { Spelt } from "../../parts/Words";
import type { Text, Word } from "../../view";
import { Badges, Tablet, Tokens, unflipped } from "./pieces";
import { Says } from "./world/Folk";
import * as css from "./example.module.css";
import * as piecesCss from "./pieces.module.css";
import * as talkCss from "./talk.module.css";

const WORDS = {
  big: { spelling: "bomba", sounds: "B OW M B AH" },
  water: { spelling: "shulu", sounds: "SH UW L UW" },
  animal: { spelling: "kiki", sounds: "K IY K IY" },
  secret: { spelling: "wazoom", sounds: "W AA Z UW M" },
} satisfies Record<string, Word>;
const PICTURES = { big: "🐘", water: "💧", animal: "🐾" };

function said(key: string): Text {
  return t(key)
    .split(/\{(\w+)\}/)
    .map((part, place) => (place % 2 ? WORDS[part as keyof typeof WORDS] : part));
}

export function example(): Slide[] {
  const glossary = (["big", "water", "animal"] as const).map(
    (meaning): Gloss => ({
      word: WORDS[meaning],
      picture: PICTURES[meaning],
      meanings: [t(`example_${meaning}`)],
    }),
  );
  const words = <Sentence glossary={glossary} spellings={glossary.map(({ word }) => word.spelling)} />;
  const idea = (
    <Tablet picture="🐋">
      <Spelt word={WORDS.secret} />
      <p class={piecesCss.sense}>{t("example_secret")}</p>
    </Tablet>
  );
  const scenes = [
    words,
    <Says who={0} thought="🤫">
      {idea}
    </Says>,
    <Says who={0}>
      <p class={`utterance ${talkCss.clue}`}>{words}</p>
    </Says>,
    <>
      <Says who={2}>
        <p class="attempt row">
          <Picture of="💡" /> <q>{t("example_secret")}</q>
        </p>
      </Says>
      <p class={piecesCss.plate}>
        <Tokens count={4} />
      </p>
    </>,
    <div class={`${piecesCss.learnt} won`}>
      <p class={piecesCss.banner}>{t("success")}</p>
      <Says who={0} thought="🎉">
        {idea} <Badges badges={unflipped(["science"])} />
      </Says>
    </div>,
  ];
  return scenes.map((scene, place) => ({
    say: said(`example_${place + 1}`),
    show: <div class={`${css.exampleScene} stack centred`}>{scene}</div>,
  }));
}
