import type { State } from "../../state/state.ts";
import { writeAll } from "../../state/write_file.ts";
import { compactStream, PIECE_BYTES } from "./compact_stream.ts";
import type { Origin } from "./compactor.ts";
import { recordMeasurement, SHOWN_LIMIT } from "./record.ts";
import type { CompactionMode } from "./settings.ts";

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
