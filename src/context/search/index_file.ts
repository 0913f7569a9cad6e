import { checksum } from "./hash.ts";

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
