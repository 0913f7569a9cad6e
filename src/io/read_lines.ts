const NEWLINE = 10;

/**
 * Yields the bytes of each line, valid until the next is asked for. Memory stays flat: a line past
 * `limit` is yielded at `limit + 1` bytes, and the rest of it is dropped.
 */
export async function* readLines(
  reader: { read(buffer: Uint8Array): Promise<number | null> },
  limit: number,
): AsyncGenerator<Uint8Array> {
  const buffer = new Uint8Array(limit + 1);
  let filled = 0;
  let dropping = false;
  for (let count; (count = await reader.read(buffer.subarray(filled))) !== null;) {
    const data = buffer.subarray(0, filled + count);
    let start = 0;
    for (let end = data.indexOf(NEWLINE, filled); end >= 0; end = data.indexOf(NEWLINE, start)) {
      if (!dropping) yield data.subarray(start, end);
      dropping = false;
      start = end + 1;
    }
    if (data.length - start > limit && !dropping) {
      yield data;
      dropping = true;
    }
    filled = dropping ? 0 : data.length - start;
    buffer.copyWithin(0, start, start + filled);
  }
}
