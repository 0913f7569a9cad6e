import { FINGERPRINT, FIRST_CODE, type Table } from "../../core/classify/table.ts";

/** Rows for each entry. Spare rows keep the search for an absent key short. */
const SPARENESS = 1.35;

function fingerprint(key: number): string {
  return String.fromCharCode(...[24, 18, 12].map((shift) => FIRST_CODE + (key >> shift & 63)));
}

/** Lays out keys and their cells, `cellCount` characters for each, as a {@link Table}. */
export function buildTable(entries: ReadonlyMap<number, string>, cellCount: number): Table {
  const width = FINGERPRINT + cellCount;
  const rows = new Array<string | undefined>(Math.ceil(entries.size * SPARENESS) + 1);
  for (const [key, cells] of entries) {
    let at = key % rows.length;
    while (rows[at] !== undefined) at = (at + 1) % rows.length;
    rows[at] = fingerprint(key) + cells;
  }
  return { width, rows: Array.from(rows, (row) => row ?? " ".repeat(width)).join("") };
}
