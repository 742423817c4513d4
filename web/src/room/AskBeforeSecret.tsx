import { answerEar, heldBack } from "../access/reading";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { Sheet } from "../parts/Sheet";

/** Asks whether the phone is at its player's ear, before a secret is spoken. */
export function AskBeforeSecret() {
  if (!heldBack.value) return null;
  return (
    <Sheet title={t("ear_title")} onClose={() => answerEar("declined")}>
      <div class="pair" data-ear>
        <Button look="main" picture="👂" data-direct onClick={() => answerEar("at the ear")}>
          {t("ear_yes")}
        </Button>
        <Button look="card" picture="🎧" data-direct onClick={() => answerEar("earbuds")}>
          {t("ear_earbuds")}
        </Button>
      </div>
    </Sheet>
  );
}
