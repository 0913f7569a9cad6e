import * as z from "zod/mini";
import type { Activity, Gathered, Wire } from "../../src/harness/wire.ts";
import { namedModel } from "../shared/calls.ts";
import { capabilities } from "./capabilities.ts";

const SPAWN_TOOL = "spawn_subagent";

const unchanged = { stdout: "" };

/** Grok's `pre_tool_use` payload, read only to advise: the answer never changes the call. */
export const wire: Wire<Gathered & Activity> = {
  capabilities,
  unchanged,

  gather(payload) {
    const { hookEventName, toolName } = payload as Record<string, unknown>;
    if (hookEventName !== "pre_tool_use" || toolName !== SPAWN_TOOL) return;
    const text = z.optional(z.string());
    const { cwd, sessionId, toolUseId, toolInput } = z.object({
      cwd: text,
      sessionId: text,
      toolUseId: text,
      toolInput: z.object({
        prompt: z.string(),
        description: text,
        subagent_type: text,
        model: text,
      }),
    }).parse(payload);
    const { prompt, description, subagent_type: agentType, model } = toolInput;
    const task = { prompt, description, agentType };
    const spawn = { task, callId: toolUseId, facts: { model: namedModel(model) } };
    return { cwd, sessionId, spawns: [spawn] };
  },

  interpret: (activity) => activity,
  encode: () => unchanged,

  sample: ({ prompt, description, agentType, model, cwd, sessionId, callId }) => ({
    hookEventName: "pre_tool_use",
    cwd,
    sessionId,
    toolName: SPAWN_TOOL,
    toolUseId: callId,
    toolInput: { prompt, description, subagent_type: agentType, model },
  }),
};
