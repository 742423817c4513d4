import { request } from "../api";
import { pagesOf, pictureOfGame } from "../contract/pages";
import { useTheme } from "../contract/theme";
import { hasTheKey, t } from "../lines";
import { Button } from "../parts/Button";
import { Picture } from "../parts/Picture";
import { agreeTo } from "../parts/Question";
import { KeepsakeButton } from "../staging/KeepsakeButton";
import { HostKey } from "./HostKey";
import { dateOf, Site, useFetched } from "./Site";
import * as siteCss from "./Site.module.css";

interface Summary {
  id: string;
  game: string;
  title: string;
  players: string[];
  ended: string;
}

type Whole = Summary & { board: unknown };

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
            <Picture of={pictureOfGame(record.game)} />
            <div>
              <a href={`/records/${record.id}`}>{record.title}</a>
              <p class="note">{byline(record)}</p>
            </div>
            {hasTheKey() && (
              <Button look="icon" picture="🗑️" onClick={() => remove(record)}>
                {t("delete", { name: record.title })}
              </Button>
            )}
          </li>
        ))}
      </ul>
      <HostKey />
    </Site>
  );
}

export function OneRecord({ id }: { id: string }) {
  const { value: record, problem } = useFetched<Whole>(`records/${id}`);
  const { Record } = pagesOf(record?.game);
  useTheme(record?.game);
  return (
    <Site title={record?.title ?? t("records")}>
      {problem}
      {record && (
        <>
          <p>{byline(record)}</p>
          <div class={`chips ${siteCss.unprinted}`}>
            <KeepsakeButton game={record.game} board={record.board} />
            <Button picture="🖨️" onClick={() => print()}>
              {t("print")}
            </Button>
            <a class="button quiet" href={`/api/records/${id}.csv`} download>
              <Picture of="📥" /> {t("download")}
            </a>
          </div>
          {Record && <Record board={record.board} />}
        </>
      )}
    </Site>
  );
}
