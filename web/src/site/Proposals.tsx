// A list of words as Gibberers entries, for a teacher to adjust.
import type { Icon } from "../boards";
import { ICON_PICTURES } from "../games/civilization";
import { t } from "../lines";
import { Picture } from "../parts/Picture";
import { Select } from "../parts/Select";
import type { Proposal } from "./importing";

const ICONS_IN_GENERATION = [1, 1, 1, 2, 3];
const EXPLAINED_PICTURES = { well: "🎓", roughly: "🤔", no: "🙋" };

export function Explained({ how }: { how: Proposal["explained"] }) {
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
}

export function ProposedWord({ word, how, onChange }: Props) {
  const name = word.text;
  const move = (generation: number) => {
    const length = ICONS_IN_GENERATION[generation - 1] ?? 1;
    onChange({ ...word, generation, icons: Array.from({ length }, (_, at) => word.icons[at] ?? "daily") });
  };
  return (
    <li class="proposal">
      <input
        class="emoji"
        aria-label={t("picture_for", { name })}
        value={word.picture}
        onInput={(event) => onChange({ ...word, picture: event.currentTarget.value })}
      />
      <input
        class="answers"
        aria-label={t("answers_for", { name })}
        value={word.meanings.join(" / ")}
        onInput={(event) => onChange({ ...word, meanings: [event.currentTarget.value] })}
      />
      <Select
        bare
        label={t("generation_for", { name })}
        value={String(word.generation)}
        options={ICONS_IN_GENERATION.map((_, at) => [String(at + 1), `${at + 1}: ${t(`era_${at + 1}`)}`])}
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
      {how && <Explained how={how} />}
    </li>
  );
}
