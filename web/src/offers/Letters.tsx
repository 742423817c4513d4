import { Fragment } from "preact";
import { useRef, useState } from "preact/hooks";
import { saySecret } from "../access/reading";
import { post } from "../api";
import type { OfferProps } from "../contract/shapes";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { sayNow } from "../sound/speaker";
import { useDraft } from "../state/drafts";
import { preferences } from "../state/preferences";
import type { Offer } from "../view";
import { keyOf, type Word } from "../view";
import { Asking } from "./Asking";
import { Choices } from "./Choices";
import { take } from "./taking";
import "./Letters.css";

/** A letter as it sounds in a word, which is more use to a non-reader than its name. */
function soundOf(letter: string): Word {
  const pairs = t("letter_sounds").split(/,\s*/);
  return { spelling: letter, sounds: pairs.find((pair) => pair.startsWith(`${letter}:`))?.slice(2) ?? "" };
}

export function Rack({ letters }: { letters: string }) {
  return (
    <p class="tiles rack" data-secret>
      <span class="unseen">{t("your_letters")}</span>
      {[...letters].map((letter, index) => (
        <span key={index} class="tile" data-sounds={soundOf(letter).sounds} style={{ "--index": index }}>
          {letter}
        </span>
      ))}
    </p>
  );
}

let latestAsked = "";

/** The likelier reading of a spelling, or its other one. Null for what cannot be said. */
function readingOf(spelling: string, other: boolean): Promise<Word | null> {
  return post("word", { spelling, other }).then(
    (response) => response.json(),
    () => null,
  );
}

async function pronounce(spelling: string, secret: boolean, chosen?: Word | null): Promise<void> {
  latestAsked = spelling;
  const word = chosen ?? (await readingOf(spelling, false));
  // What cannot be said yet, such as two consonants, is sounded out letter by letter.
  const text = word ? [word] : [...spelling].map(soundOf);
  if (spelling && latestAsked === spelling) (secret ? saySecret : sayNow)(text);
}

export function Letters({ offer, onTaken }: OfferProps) {
  const rack = [...offer.letters];
  // Places in the rack, in the word's order.
  const [used, setUsed] = useDraft<number[]>(`${keyOf(offer)}/${offer.letters}`, []);
  const spell = (places: number[]) => places.map((place) => rack[place]).join("");
  const spelling = spell(used);
  const [reread, setReread] = useState<Word | null>(null);
  const other = reread?.spelling === spelling ? reread : null;
  const readAnotherWay = async () => {
    const word = other || !spelling ? null : await readingOf(spelling, true);
    setReread(word);
    pronounce(spelling, offer.secret, word);
  };
  const change = (places: number[]) => {
    setUsed(places);
    if (preferences.value.reader === "app") pronounce(spell(places), offer.secret);
  };
  const withLetter = (places: number[], letter: string) => {
    const place = rack.findIndex((held, at) => held === letter && !places.includes(at));
    return place < 0 ? places : [...places, place];
  };
  const type = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const places = event.key === "Backspace" ? used.slice(0, -1) : withLetter(used, event.key.toLowerCase());
    if (places !== used) change(places);
  };
  const send = async () => {
    if (!(await take(offer, spelling, other?.sounds))) return;
    setUsed([]);
    onTaken?.();
  };
  return (
    <Asking offer={offer}>
      {() => (
        <>
          <p class="tiles spelling" role="status">
            <span class="unseen">{t("your_word")}&nbsp;</span>
            {used.map((place, index) => (
              <Fragment key={place}>
                {index > 0 && <span class="unseen">,&nbsp;</span>}
                <span class="tile" data-sounds={soundOf(rack[place] ?? "").sounds}>
                  {rack[place]}
                </span>
              </Fragment>
            ))}
          </p>
          <div class="tiles rack">
            {rack.map((letter, place) => (
              <button
                key={place}
                type="button"
                class="tile"
                style={{ "--index": place }}
                aria-pressed={used.includes(place)}
                onKeyDown={type}
                onClick={() =>
                  change(used.includes(place) ? used.filter((at) => at !== place) : [...used, place])
                }
              >
                <span data-sounds={soundOf(letter).sounds}>{letter}</span>
              </button>
            ))}
          </div>
          <div class="actions">
            <Button look="icon" picture="⬅️" onClick={() => change(used.slice(0, -1))}>
              {t("take_back_letter")}
            </Button>
            <Button
              look="icon"
              picture="🔊"
              data-direct
              onClick={() => pronounce(spelling, offer.secret, other)}
            >
              {t("hear_my_word")}
            </Button>
            <Button
              look="icon"
              picture="🔀"
              data-direct
              aria-pressed={Boolean(other)}
              onClick={readAnotherWay}
            >
              {t("read_another_way")}
            </Button>
            <Button look={used.length ? "main" : "quiet"} picture="✔️" onClick={send}>
              {t("use_word")}
            </Button>
          </div>
          {offer.choices.length > 0 && (
            <Suggestions offer={offer} onChoose={(value) => change([...value].reduce(withLetter, []))} />
          )}
        </>
      )}
    </Asking>
  );
}

/** Only for whoever asks, since inventing the word is the game. */
function Suggestions({ offer, onChoose }: { offer: Offer; onChoose: (value: string) => void }) {
  const [asked, setAsked] = useDraft(`${keyOf(offer)}/stuck`, false);
  const row = useRef<HTMLDivElement>(null);
  const ask = () => {
    setAsked(true);
    requestAnimationFrame(() => row.current?.querySelector("button")?.focus());
  };
  return (
    <div class="starts row wrapping midway" ref={row}>
      {asked ? (
        <>
          <p class="note">{t("sayable")}</p>
          <Choices offer={offer} onChoose={onChoose} />
        </>
      ) : (
        <Button picture="💡" onClick={ask}>
          {t("suggest_a_word")}
        </Button>
      )}
    </div>
  );
}
