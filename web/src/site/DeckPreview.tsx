// What the host made of a list, shown before anything is kept.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { pagesOf } from "../contract/pages";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { useFirst } from "../parts/first";
import { Picture } from "../parts/Picture";
import { agreeTo } from "../parts/Question";
import { type Kept, type LeftOut, type Preview, renamed, sendDeck, type Wishes } from "../state/importing";
import { Answers, Choosers, Rows } from "./DeckChoices";
import { Definitions } from "./Definitions";
import * as css from "./DeckPreview.module.css";
import * as siteCss from "./Site.module.css";

const FIRST_OMISSIONS = 60;
const LONGEST_QUOTE = 120;
const TYPING_MS = 300;

/** The host's latest reading of a file. A reply to an earlier question is dropped. */
function usePreview(file: File | null, wishes: Wishes, delay = 0) {
  const [reply, setReply] = useState<{ file?: File; shown?: Preview; error?: string; wishes?: Wishes }>({});
  useEffect(() => {
    if (!file) return;
    let wanted = true;
    const asking = setTimeout(
      () =>
        sendDeck<Preview>("decks/preview", file, wishes).then(
          (shown) => wanted && setReply({ file, wishes, shown }),
          ({ message }) => wanted && setReply({ file, wishes, error: message }),
        ),
      delay,
    );
    return () => {
      wanted = false;
      clearTimeout(asking);
    };
  }, [file, wishes]);
  return { ...(file ? reply : {}), current: reply.file === file && reply.wishes === wishes };
}

interface Props {
  file: File;
  onKept: (deck: Kept) => void;
  onCancel: () => void;
}

export function DeckPreview({ file, onKept, onCancel }: Props) {
  const [wishes, setWishes] = useState<Wishes>({});
  const [name, setName] = useState<string | null>(null);
  const [adjusted, setAdjusted] = useState<{ cards: Preview["entries"]; file: File } | null>(null);
  const [refusal, setRefusal] = useState("");
  const { shown, error, current } = usePreview(file, wishes);
  const forSameGame = useMemo((): Wishes => ({ game: shown?.game ?? "" }), [shown?.game]);
  const Editor = (shown && pagesOf(shown.game).deck?.Editor) || Definitions;
  // The host deals a list of words into cards anew after each change.
  const entries = useMemo(
    () => shown?.entries.map((entry) => (shown.proposed ? { ...entry, card: undefined } : entry)) ?? [],
    [shown],
  );
  const checked = usePreview(adjusted?.file ?? null, forSameGame, TYPING_MS);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  // Until the first reply the page is too short to bring the preview to the top.
  useEffect(() => heading.current?.scrollIntoView(), [Boolean(shown || error)]);

  const wish = async (changes: Wishes) => {
    if (adjusted && !(await agreeTo([t("drop_edits_ask")]))) return;
    setAdjusted(null);
    setRefusal("");
    setWishes({ ...wishes, ...changes });
  };
  const keep = async () => {
    const [source, asked] = adjusted
      ? [adjusted.file, forSameGame]
      : [file, { ...wishes, skip_bad_rows: "true" }];
    try {
      onKept(await sendDeck<Kept>("decks", renamed(source, name ?? shown?.name ?? ""), asked));
    } catch (failure) {
      setRefusal((failure as Error).message);
    }
  };
  const now = checked.shown ?? shown;
  const slips = checked.shown?.left_out.filter(({ bad }) => bad) ?? [];
  const problem = error || checked.error || refusal;
  const bad = shown?.left_out.filter((row) => row.bad).length ?? 0;
  const ready = current && (!adjusted || checked.current);
  return (
    <section class={`${siteCss.panel} preview`} aria-labelledby="preview" aria-busy={!current}>
      <h2 id="preview" ref={heading} tabIndex={-1}>
        {t("preview")}
      </h2>
      {shown?.question && (
        <Answers
          question={shown.question}
          answers={shown.answers}
          onChoose={(answer) => wish(answer.wishes).then(() => heading.current?.focus())}
        />
      )}
      <div class={css.asRead}>
        <Choosers shown={shown} wishes={wishes} onWish={wish} />
        {shown && <Rows {...shown} />}
      </div>
      {shown && now && !shown.question && (
        <>
          <p role="status">
            <strong>{t(`deck_${now.game}`, { count: now.count })}</strong>
            <br />
            {now.count ? now.warning : t("no_cards")}
          </p>
          {shown.notes.map((note) => (
            <p key={note}>
              <Picture of="⚠️" /> {note}
            </p>
          ))}
          {shown.proposed && <p>{t("proposed_guess")}</p>}
          <Editor
            cards={adjusted?.cards ?? entries}
            read={now.entries}
            onChange={(cards, file) => {
              setRefusal("");
              setAdjusted({ cards: cards as Preview["entries"], file });
            }}
          />
          <div role="status">
            {checked.shown?.left_out.map(({ text, why, bad }, at) => (
              <p key={at} class={bad ? "problem" : "note"}>
                <q>{text.split(" | ")[0]}</q> {why}.
              </p>
            ))}
          </div>
          <Omissions rows={shown.left_out} />
          <label class="labelled">
            {t("name_the_deck")}
            <input value={name ?? shown.name} onInput={(event) => setName(event.currentTarget.value)} />
          </label>
        </>
      )}
      <div role="alert">{problem && <p class="problem">{problem}</p>}</div>
      <div class="chips">
        {now && now.count > 0 && (
          <Button
            look="main"
            picture="✔️"
            disabled={!ready}
            unavailable={slips.length ? t("mend_first") : undefined}
            onClick={keep}
          >
            {t(bad ? "keep_the_rest" : "keep_deck", { count: bad })}
          </Button>
        )}
        <Button picture="✖️" onClick={onCancel}>
          {t("cancel_import")}
        </Button>
      </div>
    </section>
  );
}

function Quote({ text }: { text: string }) {
  if (text.length <= LONGEST_QUOTE) return <q>{text}</q>;
  return (
    <details>
      <summary>
        <q>{text.slice(0, LONGEST_QUOTE / 2)}…</q>
      </summary>
      <q>{text}</q>
    </details>
  );
}

function Omissions({ rows }: { rows: LeftOut[] }) {
  const worstFirst = [...rows.filter(({ bad }) => bad), ...rows.filter(({ bad }) => !bad)];
  const [first, more] = useFirst(worstFirst, FIRST_OMISSIONS);
  return (
    <>
      <h3 id="left-out">{rows.length ? t("left_out", { count: rows.length }) : t("none_left_out")}</h3>
      <ul class={css.leftOut} aria-labelledby="left-out">
        {first.map(({ place, why, text, bad }, at) => (
          <li key={at}>
            <Picture of={bad ? "⚠️" : ""} /> {place} {why}: <Quote text={text} />
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
