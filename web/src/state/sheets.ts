import { signal } from "@preact/signals";

/** The open sheets. Notices are drawn inside the top one, since it hides the rest. */
export const sheets = signal<string[]>([]);
