import type { OpenFile } from "./files.ts";

const NEWLINE = 10;
const CHUNK_BYTES = 64 * 1024;

/** A line of a harness's log names its kind within this many bytes. */
export const HEAD_BYTES = 320;

/** Options for {@linkcode linesFromEnd}. */
export interface TailOptions {
  /** How far back to read, in bytes. */
  limit: number;
  /** Keeps only the lines whose start matches. The rest of any other is not even decoded. */
  head?: RegExp;
}

function* bytesFromEnd(file: OpenFile, limit: number): Generator<Uint8Array> {
  let end = file.size;
  const floor = Math.max(0, end - limit);
  for (let length = CHUNK_BYTES; end > floor;) {
    const start = Math.max(floor, end - length);
    const chunk = file.bytes(start, end - start);
    let rest = chunk.length;
    for (let at; rest > 0 && (at = chunk.lastIndexOf(NEWLINE, rest - 1)) >= 0; rest = at) {
      yield chunk.subarray(at + 1, rest);
    }
    // Anywhere else the rest is part of a line, and is read again with the next chunk.
    if (start === 0) yield chunk.subarray(0, rest);
    if (start === floor) return;
    length = rest < chunk.length ? CHUNK_BYTES : length * 4;
    end = start + rest;
  }
}

/** Yields the whole lines near a file's end, newest first, reading only as many as are asked for. */
export function* linesFromEnd(file: OpenFile, { limit, head }: TailOptions): Generator<string> {
  const decoder = new TextDecoder();
  for (const line of bytesFromEnd(file, limit)) {
    if (line.length === 0 || head?.test(decoder.decode(line.subarray(0, HEAD_BYTES))) === false) {
      continue;
    }
    yield decoder.decode(line);
  }
}
