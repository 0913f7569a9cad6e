import * as z from "zod/mini";
import { coded } from "../../io/hook_error.ts";
import { once } from "../../io/once.ts";
import type { State } from "../../state/state.ts";
import { recordFailure } from "./record.ts";
import { senseResult } from "./sensor.ts";
import { compactionMode } from "./settings.ts";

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
