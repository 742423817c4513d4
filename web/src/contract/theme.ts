import { useLayoutEffect } from "preact/hooks";
import { pagesOf } from "./pages";

/** Dresses the whole page, sheets included, in a game's design tokens. */
export function useTheme(game: string | null | undefined): void {
  const { theme } = pagesOf(game);
  useLayoutEffect(() => {
    if (!theme) return;
    document.documentElement.classList.add(theme);
    return () => document.documentElement.classList.remove(theme);
  }, [theme]);
}
