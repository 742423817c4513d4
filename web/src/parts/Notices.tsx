import { useEffect } from "preact/hooks";
import { readAloud } from "../access/reading";
import { t } from "../lines";
import { tidings } from "../state/banners";
import { dropped, isSecretReason, refusal } from "../state/connection";
import { sheets } from "../state/sheets";
import type { Text } from "../view";
import { Button } from "./Button";
import { Said } from "./Words";
import * as css from "./Notices.module.css";

/** Why the last request failed. `layer` is the sheet that it is drawn in, if any. */
export function Notices({ layer }: { layer?: string }) {
  const reason = refusal.value;
  const open = sheets.value;
  const lost = dropped.value;
  if (open[open.length - 1] !== layer) return null;
  return (
    <div class={css.notices} role="alert" aria-atomic="false">
      {lost && <p class="problem">{t("reconnecting")}</p>}
      {reason && <Reason text={reason} />}
      {tidings.value && <Tidings words={tidings.value} />}
    </div>
  );
}

function Tidings({ words }: { words: string }) {
  useEffect(() => readAloud([words]), [words]);
  return <p class="problem tidings">{words}</p>;
}

function Reason({ text }: { text: Text }) {
  return (
    <div class="problem">
      <p data-secret={isSecretReason(text) || undefined}>
        <Said text={text} />
      </p>
      <Button
        look="icon"
        picture="✖️"
        onClick={() => {
          refusal.value = null;
        }}
      >
        {t("dismiss")}
      </Button>
    </div>
  );
}
