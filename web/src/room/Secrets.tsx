import { t } from "../lines";
import { Rack } from "../offers/Letters";
import { Picture } from "../parts/Picture";
import { Said } from "../parts/Words";
import type { Text, View } from "../protocol";

function notShownElsewhere(view: View): Text[] {
  if (view.game !== "flibble") return view.secrets;
  // The last secret of coining is the rack, drawn as tiles. Those of matching are in its summary.
  return view.phase === "coin" ? view.secrets.slice(0, -1) : [];
}

export function Secrets({ view }: { view: View }) {
  const secrets = notShownElsewhere(view);
  const picking = view.offers.some(({ kind, aside }) => kind === "pick" && !aside);
  const hand = view.game === "flibble" ? view.board.hand : null;
  const entry = view.game === "gibberers" ? view.board.entry : null;
  return (
    <>
      {picking && hand && <Rack letters={hand.rack} />}
      {secrets.length > 0 && (
        <div class="secrets paper" data-secret>
          <Picture of={hand?.warned ? "⚠️" : entry?.picture || "🤫"} />
          <div>
            <h2>{t("secret")}</h2>
            {secrets.map((secret, index) => (
              <p key={index}>
                <Said text={secret} />
              </p>
            ))}
          </div>
        </div>
      )}
    </>
  );
}
