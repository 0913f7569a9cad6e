import { checksum } from "./terms.ts";

// An index file is 32-bit numbers: checksum, format, the header's size in bytes, the header as JSON
// padded to a whole number, then the body. The body is used where it lies, with no parsing.

/** Raise this when the layout changes, or the way that files are listed or turned into postings. */
const FORMAT = 3;
const PREAMBLE = 3;

/** The content of one file of the index. */
export interface IndexFile<Header> {
  header: Header;
  body: Uint32Array;
}

/** Lays out a header and the parts of a body as bytes. */
export function encodeIndexFile(header: unknown, parts: Uint32Array[] = []): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify(header));
  let end = PREAMBLE + Math.ceil(json.length / 4);
  const numbers = new Uint32Array(parts.reduce((sum, part) => sum + part.length, end));
  const bytes = new Uint8Array(numbers.buffer);
  numbers.set([0, FORMAT, json.length]);
  bytes.set(json, PREAMBLE * 4);
  for (const part of parts) {
    numbers.set(part, end);
    end += part.length;
  }
  numbers[0] = checksum(numbers.subarray(1));
  return bytes;
}

/** Reads back what {@linkcode encodeIndexFile} wrote. Damage, or another format, gives undefined. */
export function decodeIndexFile<Header>(bytes: Uint8Array): IndexFile<Header> | undefined {
  if (bytes.length % 4 !== 0) return undefined;
  const numbers = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const [sum, format, size = 0] = numbers;
  if (format !== FORMAT || sum !== checksum(numbers.subarray(1))) return undefined;
  const json = new TextDecoder().decode(bytes.subarray(PREAMBLE * 4, PREAMBLE * 4 + size));
  return { header: JSON.parse(json), body: numbers.subarray(PREAMBLE + Math.ceil(size / 4)) };
}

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

/** A number that changes whenever a file does. NaN, which JSON stores as null, matches nothing. */
export type Stamp = number | null;

// The coarsest file systems keep times to two seconds.
const SETTLE_MS = 2000;

/** Looks at a path without following a link, or returns undefined if that cannot be done. */
export function lookAt(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch {
    return undefined;
  }
}

/** Stamps a file. One written just now could change again within the same tick, so it gets NaN. */
export function stampOf({ size, mtime, ctime }: Deno.FileInfo, now: number): Stamp {
  const modified = mtime?.getTime() ?? now;
  if (Math.abs(now - modified) < SETTLE_MS) return NaN;
  // The factors keep a change in one part from cancelling a change in another.
  return size * 1_000_003 + modified * 31 + (ctime?.getTime() ?? 0);
}
