import { pagesOf } from "../contract/pages";
import { t } from "../lines";
import { Picture } from "../parts/Picture";
import { Said } from "../parts/Words";
import type { Text, View } from "../view";
import "./Secrets.css";

export function Secrets({ view }: { view: View }) {
  const game = pagesOf(view.game);
  return game.Secrets ? <game.Secrets view={view} /> : <SecretCard secrets={view.secrets} />;
}

export function SecretCard({ secrets, picture }: { secrets: Text[]; picture?: string }) {
  if (!secrets.length) return null;
  return (
    <div class="secrets row paper" data-secret>
      <Picture of={picture || "🤫"} />
      <div>
        <h2>{t("secret")}</h2>
        {secrets.map((secret, index) => (
          <p key={index}>
            <Said text={secret} />
          </p>
        ))}
      </div>
    </div>
  );
}
