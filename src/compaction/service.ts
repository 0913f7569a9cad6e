import * as z from "zod/mini";
import type { State } from "../store/state.ts";
import { coded } from "../system/hook_error.ts";
import { once } from "../system/memo.ts";
import { compact, type Origin } from "./compactor.ts";
import { type Measurement, recordFailure, recordMeasurement } from "./metrics.ts";
import { compactionMode } from "./settings.ts";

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

const requestSchema = once(() => {
  const flag = z.optional(z.boolean());
  return z.object({ command: z.string(), output: z.string(), failed: flag, cut: flag });
});

/** Answers a plugin with the output to show in place of a shell call's, or `{}` to leave it. */
export async function compactService(request: unknown, state: State): Promise<{ output?: string }> {
  try {
    const mode = compactionMode(state);
    if (mode === "off") return {};
    const { command, output, failed = false, cut = false } = coded(
      "INVALID_EVENT",
      () => requestSchema().parse(request),
    );
    const result = { command, failed, cut, mode, source: "plugin" } as const;
    const shorter = await senseResult(state, { ...result, streams: [output] });
    return shorter ? { output: shorter[0] } : {};
  } catch (error) {
    await recordFailure(state, error);
    return {};
  }
}
