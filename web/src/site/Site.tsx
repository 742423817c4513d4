import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { get } from "../api";
import { t } from "../lines";
import { Logo } from "../parts/Logo";
import { Picture } from "../parts/Picture";
import { Spotlights } from "../parts/Spotlights";
import * as css from "./Site.module.css";

/** The frame of the pages that are in no room. */
export function Site({ title, children }: { title: string; children: ComponentChildren }) {
  useEffect(() => {
    document.title = t("page_title", { title });
  }, [title]);
  return (
    <div class="site">
      <div class={`backdrop ${css.unprinted}`} aria-hidden="true">
        <Spotlights />
      </div>
      <header>
        <a href="/">
          <Logo />
        </a>
        <nav>
          <a class="button quiet" href="/decks">
            <Picture of="🃏" /> {t("decks")}
          </a>
          <a class="button quiet" href="/records">
            <Picture of="📜" /> {t("records")}
          </a>
          <a class="button quiet" href="/phrasebooks">
            <Picture of="📖" /> {t("languages")}
          </a>
        </nav>
      </header>
      <main>
        <h1 class="lettered" data-title>
          {title}
        </h1>
        {children}
      </main>
    </div>
  );
}

/** Something fetched from the host, with a way to change it and fetch it again. */
export function useFetched<Value>(path: string) {
  const [value, setValue] = useState<Value | null>(null);
  const [error, setError] = useState("");
  const after = async (change: Promise<unknown> | null) => {
    setError("");
    try {
      await change;
      setValue(await get<Value>(path));
    } catch (failure) {
      setError((failure as Error).message);
    }
  };
  useEffect(() => {
    after(null);
  }, [path]);
  return { value, after, problem: <div role="alert">{error && <p class="problem">{error}</p>}</div> };
}

/** What the host found damaged in its data folder. */
export function Problems() {
  const { value: problems } = useFetched<string[]>("problems");
  return (
    <>
      {problems?.map((sentence) => (
        <p key={sentence} class="problem">
          {sentence}
        </p>
      ))}
    </>
  );
}

export function dateOf(moment: string): string {
  const date = new Date(moment);
  return date.toLocaleString([], {
    day: "numeric",
    month: "long",
    year: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}
