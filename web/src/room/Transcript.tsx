import { t } from "../lines";
import { Said } from "../parts/Words";
import { transcript } from "../state/transcript";

export function Transcript() {
  if (!transcript.value.length) return <p>{t("nothing_said")}</p>;
  return (
    <ol class="rows">
      {transcript.value.map(({ number, text, secret }) => (
        <li key={number} data-secret={secret || undefined}>
          <p>
            <Said text={text} />
          </p>
        </li>
      ))}
    </ol>
  );
}
