// A list of words as Gibberers entries, for a teacher to adjust.
import type { Entry } from "../../generated/gibberers";
import { t } from "../../lines";
import { Button } from "../../parts/Button";
import { useGrowing } from "../../parts/growing";
import { Picture } from "../../parts/Picture";
import { Select } from "../../parts/Select";
import { ICON_PICTURES } from "./pieces";
import * as css from "./Proposals.module.css";

type Icon = Entry["icons"][number];

export interface Proposal {
  text: string;
  generation: number;
  /** The card that its author put it on, if any. */
  card?: number;
  meanings: string[];
  icons: Icon[];
  picture: string;
  explained: "well" | "roughly" | "no";
}

const FIRST_WORDS = 60;
const ICONS_IN_GENERATION = [1, 1, 1, 2, 3];
const EXPLAINED_PICTURES = { well: "🎓", roughly: "🤔", no: "🙋" };

function Explained({ how }: { how: Proposal["explained"] }) {
  return (
    <p class="note">
      <Picture of={EXPLAINED_PICTURES[how]} /> {t(`explained_${how}`)}
    </p>
  );
}

interface Props {
  word: Proposal;
  /** Null while the host has not read the word as it now stands. */
  how: Proposal["explained"] | null;
  onChange: (word: Proposal) => void;
  onDelete: () => void;
}

function ProposedWord({ word, how, onChange, onDelete }: Props) {
  const name = word.text;
  const move = (generation: number) => {
    const length = ICONS_IN_GENERATION[generation - 1] ?? 1;
    const icons = Array.from({ length }, (_, at) => word.icons[at] ?? "daily");
    onChange({ ...word, generation, icons, card: undefined });
  };
  return (
    <li class={css.proposal}>
      <input
        class={css.emoji}
        aria-label={t("picture_for", { name })}
        value={word.picture}
        onInput={(event) => onChange({ ...word, picture: event.currentTarget.value })}
      />
      <input
        class={css.answers}
        aria-label={t("answers_for", { name })}
        value={word.meanings.join(" / ")}
        onInput={(event) => onChange({ ...word, meanings: [event.currentTarget.value] })}
      />
      <Select
        bare
        label={t("generation_for", { name })}
        value={String(word.generation)}
        options={ICONS_IN_GENERATION.map((_, at) => [
          String(at + 1),
          t("generation_with_era", { number: at + 1, era: t(`era_${at + 1}`) }),
        ])}
        onChoose={(generation) => move(Number(generation))}
      />
      {word.icons.map((icon, at) => (
        <Select
          bare
          key={at}
          label={t("nth_icon_for", { name, number: at + 1 })}
          value={icon}
          options={Object.keys(ICON_PICTURES).map((one) => [one, t(`icon_${one}`)])}
          onChoose={(chosen) =>
            onChange({
              ...word,
              icons: word.icons.map((old, place) => (place === at ? (chosen as Icon) : old)),
            })
          }
        />
      ))}
      <Button look="icon" picture="🗑️" onClick={onDelete}>
        {t("delete", { name })}
      </Button>
      {how && <Explained how={how} />}
    </li>
  );
}

/** The teacher's adjustments go to the host as a list like any other. */
function fileOf(words: Proposal[]): File {
  const rows = words
    .filter(({ meanings }) => meanings.join("").trim())
    .map(({ meanings, generation, card, icons, picture }) => ({
      word: meanings.join(" / "),
      generation,
      card,
      icons,
      picture,
    }));
  return new File([JSON.stringify(rows)], "words.json");
}

export function ProposedWords(props: {
  cards: Proposal[];
  read: Proposal[];
  onChange: (words: Proposal[], file: File) => void;
}) {
  const { cards: words, read } = props;
  const onChange = (changed: Proposal[]) => props.onChange(changed, fileOf(changed));
  const { list, shown, more, add, remove } = useGrowing(words, FIRST_WORDS, onChange);
  const blank = (number: number): Proposal => ({
    text: t("nth_new_word", { number }),
    generation: 1,
    meanings: [""],
    icons: ["daily"],
    picture: "",
    explained: "no",
  });
  const explained = new Map(read.map(({ text, explained }) => [text, explained]));
  const count = read.filter((word) => word.explained === "well").length;
  return (
    <>
      <p>{t("proposed_about")}</p>
      <p>{t("mentor_explains", { count, total: read.length })}</p>
      <ul class="rows" ref={list} tabIndex={-1} aria-label={t("proposed_words")}>
        {shown.map(([word, at]) => (
          <ProposedWord
            key={word.text}
            word={word}
            how={explained.get(word.meanings[0]?.split(/[/,;|]/)[0]?.trim() ?? "") ?? null}
            onChange={(changed) => onChange(words.map((old, place) => (place === at ? changed : old)))}
            onDelete={() => remove(at)}
          />
        ))}
      </ul>
      <div class="chips">
        {more}
        <Button picture="✍️" onClick={() => add(blank, ".answers")}>
          {t("add_word")}
        </Button>
      </div>
    </>
  );
}
