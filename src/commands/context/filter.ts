import { compact, Compactor, type Origin } from "../../compaction/compactor.ts";
import { recordMeasurement, SHOWN_LIMIT } from "../../compaction/metrics.ts";
import type { CompactionMode } from "../../compaction/settings.ts";
import type { State } from "../../store/state.ts";
import { writeAll } from "../../system/files.ts";

/** How much is judged at once. Pieces are cut by size alone, so timing cannot change the result. */
export const PIECE_BYTES = 256 * 1024;

const NEWLINE = 10;

/** Rewrites text, and passes anything that is not UTF-8 through. */
function rewrite(bytes: Uint8Array, change: (text: string) => string): Uint8Array {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (text.includes("\ufffd")) return bytes;
  const changed = change(text);
  return changed === text ? bytes : new TextEncoder().encode(changed);
}

/** Yields an output without its noise, in constant memory. Each part is valid until the next. */
export async function* compactStream(
  reader: { read(buffer: Uint8Array): Promise<number | null> },
  origin: Origin,
): AsyncGenerator<Uint8Array> {
  const buffer = new Uint8Array(PIECE_BYTES);
  let compactor: Compactor | undefined;
  let filled = 0;
  let isMidLine = false;
  for (let isLast = false; !isLast;) {
    const count = await reader.read(buffer.subarray(filled));
    isLast = count === null;
    filled += count ?? 0;
    if (!isLast && filled < buffer.length) continue;

    const data = buffer.subarray(0, filled);
    if (isLast && !compactor) return yield rewrite(data, (text) => compact(text, origin));
    const current = compactor ??= new Compactor(origin);
    // A line longer than the buffer is passed on as it is, to its end.
    const lineEnd = isMidLine ? data.indexOf(NEWLINE) + 1 || filled : 0;
    const end = isLast ? filled : data.lastIndexOf(NEWLINE) + 1;
    const parts: Uint8Array[] = end === 0 ? [data] : [
      data.subarray(0, lineEnd),
      rewrite(data.subarray(lineEnd, end), (text) => current.push(text, { isLast })),
    ];
    for (const part of parts.filter(({ length }) => length > 0)) {
      isMidLine = part.at(-1) !== NEWLINE;
      yield part;
    }
    buffer.copyWithin(0, end, filled);
    filled = end === 0 ? 0 : filled - end;
  }
  yield new TextEncoder().encode(compactor?.note({ isMidLine }));
}

/** Copies standard input to standard output, shortened if the mode is `safe`, and logs its size. */
export async function filterStandardInput(
  state: State,
  { mode, ...origin }: Origin & { mode: CompactionMode },
): Promise<void> {
  let bytes = 0;
  async function read(buffer: Uint8Array): Promise<number | null> {
    const count = await Deno.stdin.read(buffer);
    bytes += count ?? 0;
    if (count && mode !== "safe") writeAll(Deno.stdout, buffer.subarray(0, count));
    return count;
  }
  if (mode === "off") {
    const buffer = new Uint8Array(PIECE_BYTES);
    while (await read(buffer) !== null);
    return;
  }
  let kept = 0;
  for await (const part of compactStream({ read }, origin)) {
    kept += part.length;
    if (mode === "safe") writeAll(Deno.stdout, part);
  }
  // An agent would not have been shown a longer output whole, so removing it saves nothing.
  const removable = bytes > SHOWN_LIMIT ? 0 : bytes - kept;
  await recordMeasurement(state, { source: "filter", mode, bytes, removable_bytes: removable });
}
