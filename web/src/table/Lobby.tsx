import { useState } from "preact/hooks";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { Picture } from "../parts/Picture";
import { Tiles } from "../parts/Words";
import type { View } from "../protocol";
import { CannotListen } from "../room/Menu";
import { Seats } from "../room/Seats";

const MOST_SEATS = 8;

export function Lobby({ view }: { view: View }) {
  const { code, urls, listening } = view.room;
  const [chosen, choose] = useState(0);
  const address = new URL(urls[chosen % urls.length] ?? location.origin);
  const link = `${address.origin}/play/${code}`;
  return (
    <div class="lobby">
      <div class="invitation">
        <img class="qr" src={`/api/qr?text=${encodeURIComponent(link)}`} alt={t("qr", { link })} />
        <div class="stack">
          <p>
            {t("scan_or_open")} <strong class="address">{address.host}</strong>
          </p>
          <p class="room-code">
            <span class="unseen">{t("room_code")} </span>
            <Tiles letters={code} />
          </p>
          {urls.length > 1 && (
            <Button picture="📶" onClick={() => choose(chosen + 1)}>
              {t("other_address", { number: (chosen % urls.length) + 1, count: urls.length })}
            </Button>
          )}
          {view.settings.table_cards === "on" && view.seats.some(({ phone }) => phone) && (
            <p class="note">
              <Picture of="✍️" /> {t("write_cards", { count: view.table_cards })}
            </p>
          )}
          {!listening && <CannotListen view={view} />}
        </div>
      </div>
      <Seats view={view} vacancies={MOST_SEATS - view.seats.length} />
    </div>
  );
}
