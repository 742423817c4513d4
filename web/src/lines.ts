// Every string of the pages comes from the catalogue's `page` section.
let catalogue = { lines: {} as Record<string, string>, host: false, public: false };

export async function loadLines(): Promise<void> {
  const response = await fetch("/api/lines");
  if (!response.ok) throw new Error(response.statusText);
  catalogue = await response.json();
}

export function t(key: string, blanks: Record<string, string | number> = {}): string {
  return (catalogue.lines[key] ?? key).replace(/\{(\w+)\}/g, (blank, name) => String(blanks[name] ?? blank));
}

/** For a line that a game need not have. */
export function lineOr(key: string, otherwise: string): string {
  return catalogue.lines[key] ?? otherwise;
}

export function nameOfGame(game: string): string {
  return lineOr(`game_${game}`, game);
}

/** Whether this browser holds the host's key. */
export function hasTheKey(): boolean {
  return catalogue.host;
}

/** Whether the host can be reached from the internet. */
export function isPublic(): boolean {
  return catalogue.public;
}
