import { useState } from "preact/hooks";
import { post } from "../api";
import { hasTheKey, t } from "../lines";
import { Button } from "../parts/Button";
import { Picture } from "../parts/Picture";
import * as siteCss from "./Site.module.css";

/** People paste the whole printed address as often as the key that ends it. */
function keyIn(text: string): string {
  return new URLSearchParams(text.split("?")[1]).get("key") ?? text;
}

/** Says what the host's key opens, and takes it. */
export function HostKey() {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");
  const send = (event: Event) => {
    event.preventDefault();
    post("key", { key: keyIn(text.trim()) }).then(
      () => location.reload(),
      (failure: Error) => setProblem(failure.message),
    );
  };
  if (hasTheKey()) return null;
  return (
    <form class={siteCss.panel} onSubmit={send}>
      <h2>
        <Picture of="🔑" /> {t("key_title")}
      </h2>
      <p>{t("key_about")}</p>
      <label for="key">{t("host_key")}</label>
      <div class="field">
        <input
          id="key"
          type="password"
          required
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <Button type="submit">{t("use_key")}</Button>
      </div>
      <div role="alert">{problem && <p class="problem">{problem}</p>}</div>
    </form>
  );
}
