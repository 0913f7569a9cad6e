import * as z from "zod/mini";
import type { Facts, Spawn } from "../../src/core/route/spawn.ts";
import type { Outside } from "../../src/harness/wire.ts";
import { homeDirectory } from "../../src/system/environment.ts";
import { localPath } from "../../src/system/path.ts";
import { type AgentFile, agentFilesAt, runSearch } from "../shared/agent_files.ts";
import { inAncestors, namesAt } from "../shared/agent_names.ts";
import { isCustomAgent, namedModel } from "../shared/calls.ts";
import { firstPin, readDefinitions } from "../shared/frontmatter.ts";
import { capabilities } from "./capabilities.ts";

const FOLDERS = [".cursor", ".claude", ".codex"];

/** Reads the files that may define a custom agent, in the workspace's folders and the user's. */
export function gatherAgentFiles(
  name: string,
  { outside, roots }: { outside: Outside; roots: string[] },
): AgentFile[] {
  return [...new Set([...roots, homeDirectory(outside.env)])]
    .flatMap((root) => root ? FOLDERS.map((folder) => `${root}/${folder}/agents`) : [])
    .flatMap((folder) => runSearch(agentFilesAt(folder, name), outside));
}

/** Lists the custom agents of a folder and of the user. */
export function agentNames(outside: Outside, cwd: string): Promise<string[]> {
  const folders = FOLDERS.map((folder) => `${folder}/agents`);
  const own = folders.map((folder) => `${homeDirectory(outside.env)}/${folder}`);
  return namesAt([...inAncestors(cwd, folders), ...own], outside);
}

/** Adds what a custom agent's files say to the facts of its spawn. A pin in any of them holds. */
export async function withAgentFacts(
  facts: Facts,
  { name, files }: { name: string; files: AgentFile[] },
): Promise<Facts> {
  const dialect = { lenient: true, namedByFile: true };
  const { found, unreadable } = await readDefinitions(name, { files, ...dialect });
  const pin = firstPin(found.map(({ model }) => model));
  return {
    ...facts,
    model: pin ? { id: pin, origin: "pinned" } : facts.model,
    unknownAgent: found.length === 0 && facts.model?.origin !== "call",
    unreadable: [...facts.unreadable ?? [], ...unreadable],
  };
}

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
  const roots = [cwd ?? "", ...event.workspace_roots ?? []].flatMap((root) =>
    localPath(root) ?? []
  );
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
