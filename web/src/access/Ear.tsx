import { useCell } from "../cell";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { Sheet } from "../parts/Sheet";
import { answerEar, heldBack } from "./reading";

export function Ear() {
  if (!useCell(heldBack)) return null;
  return (
    <Sheet title={t("ear_title")} onClose={() => answerEar("declined")}>
      <div class="pair" data-ear>
        <Button look="main" picture="👂" onClick={() => answerEar("at the ear")}>
          {t("ear_yes")}
        </Button>
        <Button look="card" picture="🎧" onClick={() => answerEar("earbuds")}>
          {t("ear_earbuds")}
        </Button>
      </div>
    </Sheet>
  );
}
