import type { State } from "../../state/state.ts";
import { compact, type Origin } from "./compactor.ts";
import { type Measurement, recordMeasurement } from "./record.ts";

/** One tool call's result, and how to treat it. */
export interface ToolResult extends Required<Origin>, Pick<Measurement, "source" | "mode"> {
  /** Its output, or its standard output and standard error. */
  streams: string[];
  /** Whether the harness will show only a preview, so that removing lines would gain nothing. */
  cut: boolean;
}

const byteLength = (streams: string[]) => new TextEncoder().encode(streams.join("")).length;

/** Measures a result, and gives the streams to show in its place if they are to be replaced. */
export async function senseResult(
  state: State,
  { streams, cut, source, mode, ...origin }: ToolResult,
): Promise<string[] | undefined> {
  const shorter = cut ? streams : streams.map((text) => text && compact(text, origin));
  const bytes = byteLength(streams);
  const removable = bytes - byteLength(shorter);
  await recordMeasurement(state, { source, mode, bytes, removable_bytes: removable });
  return mode === "safe" && removable > 0 ? shorter : undefined;
}
