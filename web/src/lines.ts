// Every string of the pages comes from the catalogue's `page` section.
let catalogue: { lines: Record<string, string>; host: boolean } = { lines: {}, host: false };

export async function loadLines(): Promise<void> {
  const response = await fetch("/api/lines");
  if (!response.ok) throw new Error(response.statusText);
  catalogue = await response.json();
}

export function t(key: string, blanks: Record<string, string | number> = {}): string {
  return (catalogue.lines[key] ?? key).replace(/\{(\w+)\}/g, (blank, name) => String(blanks[name] ?? blank));
}

export function onHostMachine(): boolean {
  return catalogue.host;
}
