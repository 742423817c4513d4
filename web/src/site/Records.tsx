import { request } from "../api";
import type { FlibbleBoard, GibberersBoard } from "../boards";
import { Development, GreatWords, Level, Skyline } from "../games/civilization";
import { Dictionary } from "../games/dictionary";
import { Sentence } from "../games/enlighten";
import { Cubes } from "../games/flibble";
import { onHostMachine, t } from "../lines";
import { Button } from "../parts/Button";
import { Picture } from "../parts/Picture";
import { agreeTo } from "../parts/Question";
import { Hear } from "../parts/Words";
import { dateOf, GAME_PICTURES, Site, useFetched } from "./Site";

interface Summary {
  id: string;
  game: string;
  title: string;
  players: string[];
  ended: string;
}

type Whole = Summary &
  ({ game: "gibberers"; board: GibberersBoard } | { game: "flibble" | "open_flibble"; board: FlibbleBoard });

function byline({ players, ended }: Summary): string {
  return `${players.join(", ")} · ${dateOf(ended)}`;
}

export function Records() {
  const { value: records, after, problem } = useFetched<Summary[]>("records");
  const remove = async ({ id, title }: Summary) => {
    if (await agreeTo([t("delete_record_ask", { title })]))
      after(request(`records/${id}`, { method: "DELETE" }));
  };
  return (
    <Site title={t("records")}>
      {problem}
      {records?.length === 0 && <p>{t("no_records")}</p>}
      <ul class="rows">
        {records?.map((record) => (
          <li key={record.id}>
            <Picture of={GAME_PICTURES[record.game] ?? ""} />
            <div>
              <a href={`/records/${record.id}`}>{record.title}</a>
              <p class="note">{byline(record)}</p>
            </div>
            {onHostMachine() && (
              <Button look="icon" picture="🗑️" onClick={() => remove(record)}>
                {t("delete", { name: record.title })}
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Site>
  );
}

export function OneRecord({ id }: { id: string }) {
  const { value: record, problem } = useFetched<Whole>(`records/${id}`);
  return (
    <Site title={record?.title ?? t("records")}>
      {problem}
      {record && (
        <>
          <p>{byline(record)}</p>
          <div class="chips unprinted">
            <Button picture="🖨️" onClick={() => print()}>
              {t("print")}
            </Button>
            <a class="button quiet" href={`/api/records/${id}.csv`} download>
              <Picture of="📥" /> {t("download")}
            </a>
          </div>
          {record.game === "gibberers" ? (
            <Civilization board={record.board} />
          ) : (
            <Evening board={record.board} />
          )}
        </>
      )}
    </Site>
  );
}

function Civilization({ board }: { board: GibberersBoard }) {
  return (
    <>
      <Skyline board={board} />
      <Level board={board} />
      <Development board={board} />
      {board.great_words.length > 0 && (
        <>
          <h2>{t("great_words")}</h2>
          <GreatWords board={board} />
        </>
      )}
      <h2>{t("dictionary")}</h2>
      <Dictionary terms={board.dictionary} />
      <h2>{t("lessons")}</h2>
      <ol class="rows">
        {board.lessons.map(({ word, entry, mentor, success, sentences, slips, generation }) => (
          <li key={word.spelling}>
            <Picture of={entry.picture || "💬"} />
            <div class="stack">
              <p>
                <Hear word={word} /> <strong>{entry.meanings.join(", ")}</strong>
              </p>
              <p class="note">
                {[
                  t(`era_${generation}`),
                  `${t("mentor")} ${mentor}`,
                  t(success ? "success" : "failure"),
                  t("slips", { count: slips }),
                ].join(" · ")}
              </p>
              {sentences.map((spellings, index) => (
                <Sentence key={index} board={board} spellings={spellings} />
              ))}
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}

function Evening({ board }: { board: FlibbleBoard }) {
  return (
    <>
      <ul class="chips facts">
        {board.standings.map(({ seat, name, cubes }) => (
          <li key={seat}>
            {board.winners.includes(seat) && <Picture of="👑" />} <bdi>{name}</bdi>{" "}
            <Cubes count={cubes} goal={board.goal} />
          </li>
        ))}
      </ul>
      <h2>{t("words")}</h2>
      <ul class="keepsakes">
        {board.coinages.map(({ round, author, word, definition, matched, disqualified }, index) => (
          <li key={index} class="paper">
            <Hear word={word} />
            <span>{definition}</span>
            <span class="note">
              {t("coinage", { author, round, matched })} {disqualified && t("disqualified")}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
