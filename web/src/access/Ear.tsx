import { useCell } from "../cell";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { Sheet } from "../parts/Sheet";
import { allowSecrets, heldBack } from "./reading";

export function Ear() {
  if (!useCell(heldBack)) return null;
  return (
    <Sheet title={t("ear_title")} onClose={() => heldBack.set(null)}>
      <div class="pair" data-ear>
        <Button look="main" picture="👂" onClick={() => allowSecrets(false)}>
          {t("ear_yes")}
        </Button>
        <Button look="card" picture="🎧" onClick={() => allowSecrets(true)}>
          {t("ear_earbuds")}
        </Button>
      </div>
    </Sheet>
  );
}
