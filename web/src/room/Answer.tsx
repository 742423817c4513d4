// The host's answer to a phone's question, shown whole: the dock has room for two lines.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../lines";
import { Sheet } from "../parts/Sheet";
import { Said } from "../parts/Words";
import { hush } from "../sound/speaker";
import { command, question } from "../state/connection";
import { type Line, plain, textOfLines, type View } from "../view";

const FITS_THE_DOCK = 70;

const answer = signal<{ title: string; lines: Line[] } | null>(null);
let asked = "";

/** The answer arrives before the request is acknowledged. */
async function under(title: string, request: () => Promise<boolean>): Promise<boolean> {
  asked = title;
  const answered = await request();
  asked = "";
  return answered;
}

export function askFor(name: string): Promise<boolean> {
  return under(t(`command_${name}`), () => command(name));
}

export function askInWords(text: string): Promise<boolean> {
  return under(text, () => question(text));
}

/** Whether these lines, sent to this phone alone, are now on its screen. */
export function showAnswer(lines: Line[]): boolean {
  const long = lines.every(({ harmless }) => harmless) && plain(textOfLines(lines)).length > FITS_THE_DOCK;
  if (asked || long) answer.value = { title: asked || t("host_says"), lines };
  return Boolean(asked || long);
}

function forget(): void {
  answer.value = null;
}

export function Answer({ view }: { view: View }) {
  useEffect(() => forget, [view.seat]);
  if (!answer.value) return null;
  const close = () => {
    forget();
    hush();
  };
  return (
    <Sheet title={answer.value.title} onClose={close}>
      {answer.value.lines.map(({ text, harmless }, index) => (
        <p key={index} data-told data-secret={!harmless || undefined}>
          <Said text={text} />
        </p>
      ))}
    </Sheet>
  );
}
