const FIELD = /(?:"([^"]*(?:""[^"]*)*)"|([^,\r\n]*))(,|\r\n?|\n|$)/gy;

/** Cuts comma-separated text into rows of trimmed fields. A quoted field may hold anything. */
export function parseCsv(text: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, quoted, bare, end] of text.trim().matchAll(FIELD)) {
    rows.at(-1)!.push((quoted?.replaceAll('""', '"') ?? bare!).trim());
    if (end === "") break;
    if (end !== ",") rows.push([]);
  }
  return rows.filter((row) => row.some(Boolean));
}
