import * as z from "zod/mini";
import { locateState } from "../store/locations.ts";
import { State } from "../store/state.ts";
import { processEnvironment as env } from "../system/environment.ts";
import { writeAll } from "../system/files.ts";
import { coded, errorCode, HookError } from "../system/hook_error.ts";
import { readPayload } from "../system/payload.ts";
import { seal } from "../system/seal.ts";
import { recordFailure, SHOWN_LIMIT } from "./metrics.ts";
import { senseResult } from "./service.ts";
import { compactionMode } from "./settings.ts";

function bashResultSchema() {
  return z.object({
    tool_input: z.object({ command: z.string() }),
    // Claude Code ignores a replacement that lacks any field of the original.
    tool_response: z.looseObject({ stdout: z.string(), stderr: z.optional(z.string()) }),
  });
}

async function answer(payload: Record<string, unknown>, state: State): Promise<object> {
  if (payload.hook_event_name !== "PostToolUse" || payload.tool_name !== "Bash") return {};
  const moduleSession = env("DOWNSHIFT_MODULE_SESSION");
  if (moduleSession && moduleSession === payload.session_id) return {};
  const mode = compactionMode(state);
  if (mode === "off") return {};

  const { tool_input: { command }, tool_response: response } = coded(
    "INVALID_EVENT",
    () => bashResultSchema().parse(payload),
  );
  if (response.isImage) return {};
  const shorter = await senseResult(state, {
    command,
    streams: [response.stdout, response.stderr ?? ""],
    failed: response.interrupted === true,
    cut: Boolean(response.persistedOutputPath) || response.stdout.length >= SHOWN_LIMIT,
    source: "hook",
    mode,
  });
  if (!shorter) return {};
  const updatedToolOutput = { ...response, stdout: shorter[0], stderr: shorter[1] };
  return { hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput } };
}

async function respond(harness: string | undefined): Promise<object> {
  let state;
  try {
    state = new State(locateState(env));
    seal({ read: [state.locations.directory], write: [state.locations.directory] });
    if (harness !== "claude-code") throw new HookError("INVALID_EVENT");
    return await answer(await readPayload(), state);
  } catch (error) {
    if (state) await recordFailure(state, error);
    const advice = "see `downshift context doctor`";
    writeAll(Deno.stderr, `downshift: ${errorCode(error)}, so nothing was changed; ${advice}\n`);
    return {};
  }
}

/** Answers one PostToolUse payload of Claude Code, and exits. Any failure leaves the output alone. */
export async function runCompactionHook(harness: string | undefined): Promise<never> {
  try {
    writeAll(Deno.stdout, `${JSON.stringify(await respond(harness))}\n`);
  } finally {
    Deno.exit(0);
  }
}
