import { useState } from "preact/hooks";
import { t } from "../lines";
import { Button } from "./Button";

/** The first few of a long list, and a button for the rest. */
export function useFirst<Item>(items: Item[], first: number) {
  const [all, setAll] = useState(false);
  const more = !all && items.length > first && (
    <Button picture="➕" onClick={() => setAll(true)}>
      {t("show_all", { count: items.length })}
    </Button>
  );
  return [all ? items : items.slice(0, first), more] as const;
}
