import { useEffect, useRef, useState } from "preact/hooks";
import { useFirst } from "./first";

/** A long list that is mended in place. Its first few are shown, and so is whatever has been added. */
export function useGrowing<Item>(items: Item[], first: number, onChange: (items: Item[]) => void) {
  const list = useRef<HTMLUListElement>(null);
  const made = useRef(0);
  const [added, setAdded] = useState({ count: 0, field: "" });
  const old = Math.max(0, items.length - added.count);
  const placed = items.map((item, at) => [item, at] as const);
  const [top, more] = useFirst(placed.slice(0, old), first);
  useEffect(() => {
    if (added.field) list.current?.querySelector<HTMLElement>(`li:last-child ${added.field}`)?.focus();
  }, [added]);
  return {
    list,
    shown: [...top, ...placed.slice(old)],
    more,
    /** `blank` gets a number that no earlier one had. `field` selects what takes the focus. */
    add(blank: (number: number) => Item, field: string) {
      onChange([...items, blank(++made.current)]);
      setAdded({ count: added.count + 1, field });
    },
    remove(at: number) {
      onChange(items.filter((_, place) => place !== at));
      setAdded({ count: added.count - Number(at >= old), field: "" });
      list.current?.focus({ preventScroll: true });
    },
  };
}
