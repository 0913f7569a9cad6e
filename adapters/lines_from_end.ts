import type { OpenFile } from "../src/state/open_file.ts";

const NEWLINE = 10;
const CHUNK_BYTES = 64 * 1024;

/** Yields the whole lines within a file's last `limit` bytes, newest first, reading only as asked. */
export function* linesFromEnd(file: OpenFile, limit: number): Generator<string> {
  const decoder = new TextDecoder();
  let end = file.size;
  const floor = Math.max(0, end - limit);
  for (let length = CHUNK_BYTES; end > floor;) {
    const start = Math.max(floor, end - length);
    const bytes = file.bytes(start, end - start);
    // The first line may be cut off, so it is left for the next chunk.
    const cut = start === 0 ? -1 : bytes.indexOf(NEWLINE);
    const hasWholeLine = start === 0 || (cut >= 0 && cut < bytes.length - 1);
    if (hasWholeLine) {
      yield* decoder.decode(bytes.subarray(cut + 1)).split("\n").filter(Boolean).reverse();
      end = start + cut + 1;
    }
    if (start === floor) return;
    length = hasWholeLine ? CHUNK_BYTES : length * 4;
  }
}
