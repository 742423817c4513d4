import { useState } from "preact/hooks";
import { t } from "../lines";
import { Button } from "../parts/Button";
import { askInWords } from "./Answer";
import * as menuCss from "./Menu.module.css";

const LONGEST_QUESTION = 200;
const OFTEN_ASKED = ["ask_winning", "ask_wrong_guess", "ask_time_left"];

/** A question for the host, typed or tapped. The answer comes to this phone alone. */
export function AskAnything({ onAsked }: { onAsked: () => void }) {
  const [text, setText] = useState("");
  const send = async (asked: string) => asked && (await askInWords(asked)) && onAsked();
  const submit = (event: Event) => {
    event.preventDefault();
    send(text.trim());
  };
  return (
    <>
      <form class="field" onSubmit={submit}>
        <input
          aria-label={t("your_question")}
          placeholder={t("your_question")}
          maxLength={LONGEST_QUESTION}
          autocomplete="off"
          enterkeyhint="send"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <Button type="submit" look="main">
          {t("ask_it")}
        </Button>
      </form>
      <div class={menuCss.menu}>
        {OFTEN_ASKED.map((key) => (
          <Button key={key} onClick={() => send(t(key))}>
            {t(key)}
          </Button>
        ))}
      </div>
    </>
  );
}
