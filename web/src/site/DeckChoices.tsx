// How a list was read, and the ways to read it otherwise.
import { useState } from "preact/hooks";
import { gamesWith } from "../contract/pages";
import { lineOr, nameOfGame, t } from "../lines";
import { Button } from "../parts/Button";
import { Select } from "../parts/Select";
import type { Answer, Preview, Wishes } from "../state/importing";
import { useFetched } from "./Site";
import * as css from "./DeckChoices.module.css";

type Option = [value: string, wording: string];

const ANOTHER = "another mark";

export function Answers(props: { question: string; answers: Answer[]; onChoose: (answer: Answer) => void }) {
  return (
    <>
      <p role="status">
        {props.question} <strong>{t("which_reading")}</strong>
      </p>
      <ul class={css.readings} aria-label={t("which_reading")}>
        {props.answers.map((answer, at) => (
          <li key={at}>
            <Button look="card" onClick={() => props.onChoose(answer)}>
              <strong>{t("take_reading", { game: nameOfGame(answer.game), count: answer.cards })}</strong>
              {answer.first.map((text) => (
                <q key={text}>{text}</q>
              ))}
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Choosers(props: { shown?: Preview; wishes: Wishes; onWish: (changes: Wishes) => void }) {
  const { shown, wishes, onWish } = props;
  const { value: choices } = useFetched<{ encodings: string[]; splits: string[] }>("decks/choices");
  const [typing, setTyping] = useState(false);
  // While the host is asking, nothing is chosen that the player has not chosen.
  const settled = shown?.question ? undefined : shown;
  const unsaid: Option[] = [["", t("work_it_out")]];
  const games = gamesWith("deck").map((game): Option => [game, nameOfGame(game)]);
  const split = wishes.split || settled?.split || "";
  const splits = [...new Set([...(choices?.splits ?? []), split].filter(Boolean))];
  const splitAt = (mark: string) => onWish({ split: mark, column: "" });
  return (
    <div class={css.choosers}>
      {shown?.split !== "" && (
        <Select
          label={t("split_lines_at")}
          value={typing ? ANOTHER : split}
          options={[
            ...unsaid,
            ...splits.map(
              (mark): Option => [mark, lineOr(`split_${mark}`, t("at_a_mark", { mark: `“${mark}”` }))],
            ),
            [ANOTHER, t("at_another_mark")],
          ]}
          onChoose={(mark) => {
            setTyping(mark === ANOTHER);
            if (mark !== ANOTHER) splitAt(mark);
          }}
        />
      )}
      {typing && (
        <label class="labelled">
          {t("own_mark")}
          <input onInput={(event) => splitAt(event.currentTarget.value)} />
        </label>
      )}
      {shown && shown.columns.length > 1 && (
        <Select
          label={t("from_column")}
          value={settled?.column ?? ""}
          options={[...(settled ? [] : unsaid), ...shown.columns.map((one): Option => [one, one])]}
          // While the host is asking, the columns are those of its first reading.
          onChoose={(column) => onWish({ ...shown.answers[0]?.wishes, game: wishes.game ?? "", column })}
        />
      )}
      <Select
        label={t("for_game")}
        value={wishes.game || settled?.game || ""}
        options={settled ? games : [...unsaid, ...games]}
        onChoose={(game) => onWish({ game, column: "" })}
      />
      <Select
        label={t("text_encoding")}
        value={wishes.encoding ?? ""}
        options={[
          ...unsaid,
          ...(choices?.encodings ?? []).map((one): Option => [one, lineOr(`encoding_${one}`, one)]),
        ]}
        onChoose={(encoding) => onWish({ encoding })}
      />
    </div>
  );
}

export function Rows({ rows: [names = [], ...rows], column, question }: Preview) {
  const taken = (at: number) => (!question && names[at] === column ? "taken" : undefined);
  if (!rows.length) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table
    <section class={css.splitRows} tabIndex={0} aria-label={t("first_rows")}>
      <table>
        <caption>{t("first_rows")}</caption>
        <thead>
          <tr>
            {names.map((name, at) => (
              <th key={name} scope="col" class={taken(at)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, at) => (
                <td key={at} class={taken(at)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
