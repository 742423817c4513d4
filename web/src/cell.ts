import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside any component, which components and modules can both follow. */
export class Cell<Value> {
  private readonly watchers = new Set<(value: Value) => void>();

  constructor(public value: Value) {}

  set(value: Value): void {
    if (value === this.value) return;
    this.value = value;
    for (const watcher of [...this.watchers]) watcher(value);
  }

  watch(watcher: (value: Value) => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }
}

export function useCell<Value>(cell: Cell<Value>): Value {
  const [, redraw] = useState(cell.value);
  useLayoutEffect(() => {
    redraw(() => cell.value);
    return cell.watch((value) => redraw(() => value));
  }, [cell]);
  return cell.value;
}
