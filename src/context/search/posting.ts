// A posting says "this term is in this field, about this often" in 32 bits: 28 of hash, 4 of count.

/** The parts of a file that a term can be found in. */
export const FIELDS = ["text", "symbolWord", "symbol", "nameWord", "name", "folder"] as const;

/** One of {@linkcode FIELDS}. `symbol` and `name` hold whole names, and the `Word` fields their parts. */
export type Field = typeof FIELDS[number];

/** How many of a posting's low bits hold its count. */
export const COUNT_BITS = 4;

const COUNT_MASK = 2 ** COUNT_BITS - 1;

/** Gives the key of a term's hash in one field. */
export function postingKey(termHash: number, field: Field): number {
  return (termHash ^ Math.imul(FIELDS.indexOf(field), 0x9e3779b1)) >>> COUNT_BITS;
}

/** Packs a key with a count, which is rounded to half a power of two. */
export function packPosting(key: number, count: number): number {
  return (key << COUNT_BITS | Math.min(COUNT_MASK, Math.round(2 * Math.log2(count)))) >>> 0;
}

/** Gives a posting's rounded count. */
export function postingCount(posting: number): number {
  return (1 << ((posting & COUNT_MASK) >> 1)) * (posting & 1 ? Math.SQRT2 : 1);
}
