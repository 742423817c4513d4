// The secure page is another origin, with storage of its own, so a tab's unfinished work travels in the link.
import { recall, remember, rememberedKeys } from "../storage";

// Safari takes an address of about 80,000 characters.
const MOST_SAID = 30;

function travels(key: string): boolean {
  return key === "said" || key.startsWith("draft:");
}

export function packWork(): string {
  const work = rememberedKeys("sessionStorage")
    .filter(travels)
    .map((key) => {
      const value = recall<unknown>("sessionStorage", key, null);
      return [key, key === "said" && Array.isArray(value) ? value.slice(0, MOST_SAID) : value];
    });
  return JSON.stringify(work);
}

export function unpackWork(packed: string): void {
  for (const [key, value] of JSON.parse(packed)) if (travels(key)) remember("sessionStorage", key, value);
}
