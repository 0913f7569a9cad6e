import * as z from "zod/mini";
import type { Facts, Spawn } from "../../src/route/spawn.ts";
import type { Outside } from "../adapter.ts";
import type { AgentFile } from "../shared/agent_files.ts";
import { isCustomAgent, namedModel } from "../shared/named_model.ts";
import { gatherAgentFiles } from "./agent_file.ts";
import { capabilities } from "./capabilities.ts";

/** A `Task` call, and the files that bear on it. */
export interface SpawnCall {
  cwd?: string;
  sessionId?: string;
  spawn: Spawn;
  /** The call's arguments as they came. */
  args: object;
  /** Absent for a built-in agent. */
  agent?: { name: string; files: AgentFile[] };
}

function payloadSchema() {
  const text = z.nullish(z.string());
  return z.object({
    conversation_id: text,
    session_id: text,
    cwd: text,
    workspace_roots: z.nullish(z.array(z.string())),
    model: text,
    model_id: text,
    tool_use_id: text,
    tool_input: z.object({
      task: text,
      prompt: text,
      description: text,
      subagent_type: text,
      model: text,
      resume: text,
    }),
  });
}

/** Validates a `preToolUse` payload. Cursor sends an empty text for a field that it does not know. */
export function gatherSpawnCall(payload: Record<string, unknown>, outside: Outside): SpawnCall {
  const { tool_input: call, ...event } = payloadSchema().parse(payload);
  const cwd = event.cwd || event.workspace_roots?.[0];
  const agentType = call.subagent_type || undefined;
  const roots = [cwd ?? "", ...event.workspace_roots ?? []];
  const agent = isCustomAgent(agentType, capabilities)
    ? { name: agentType, files: gatherAgentFiles(agentType, { outside, roots }) }
    : undefined;
  const named = namedModel(call.model);
  // Cursor does not say which model a child would get, and the parent's is only the likeliest.
  const parent = event.model_id || event.model;
  const facts: Facts = {
    model: named ?? (parent ? { id: parent, origin: "guess" } : undefined),
    fork: call.resume ? "fixed" : undefined,
  };
  const description = call.description || undefined;
  const task = { prompt: call.task || call.prompt || description, description, agentType };
  return {
    cwd,
    sessionId: event.conversation_id || event.session_id || undefined,
    spawn: { task, callId: event.tool_use_id || undefined, facts },
    args: payload.tool_input as object,
    agent,
  };
}
