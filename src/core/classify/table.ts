/**
 * A hash table stored in one printable string, so that it is usable as soon as it is loaded. Each
 * row is a key's fingerprint followed by its cells; an empty row is spaces.
 */
export interface Table {
  /** The characters in a row, the fingerprint included. */
  width: number;
  rows: string;
}

/** The characters of a fingerprint, each holding six bits of the key. */
export const FINGERPRINT = 3;
/** The character code of a zero in a fingerprint or a lexicon cell. */
export const FIRST_CODE = 40;
/** The character code of a zero weight. */
export const ZERO_CODE = 80;

/** Returns where a key's cells start in `table.rows`, or -1. The table must have an empty row. */
export function findRow({ rows, width }: Table, key: number): number {
  const size = rows.length;
  const first = FIRST_CODE + (key >> 24);
  for (let at = key % (size / width | 0) * width;; at += width) {
    if (at === size) at = 0;
    const code = rows.charCodeAt(at);
    if (code === 32) return -1;
    if (
      code === first &&
      rows.charCodeAt(at + 1) === FIRST_CODE + (key >> 18 & 63) &&
      rows.charCodeAt(at + 2) === FIRST_CODE + (key >> 12 & 63)
    ) return at + FINGERPRINT;
  }
}
