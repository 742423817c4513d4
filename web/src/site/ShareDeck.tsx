import { request } from "../api";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { useFetched } from "./Site";

/** Lets rooms that guests open use one of the host's own decks. */
export function ShareDeck({ game, name }: { game: string; name: string }) {
  const path = `shared/${game}/${encodeURIComponent(name)}`;
  const { value, after, problem } = useFetched<{ shared: boolean }>(path);
  const shared = Boolean(value?.shared);
  return (
    <span>
      <Button
        picture={shared ? "🔓" : "🔒"}
        aria-pressed={shared}
        onClick={() => after(request(path, { method: shared ? "DELETE" : "PUT" }))}
      >
        {t("share_deck")} <span class="unseen">{name}</span>
      </Button>
      {problem}
    </span>
  );
}
