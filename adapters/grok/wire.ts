import * as z from "zod/mini";
import type { Activity, ChildReport, Outside, Sources, Wire } from "../../src/harness/wire.ts";
import { SESSION_MODELS_FILE, writtenList } from "../../src/store/settings/session_lists.ts";
import { parentPath } from "../../src/system/path.ts";
import { withChange } from "../shared/calls.ts";
import { capabilities, SPAWN_TOOL } from "./capabilities.ts";
import {
  type ChildFiles,
  childIds,
  failedChildId,
  findChild,
  openChild,
  reportEnd,
} from "./children.ts";
import {
  gatherSpawnFiles,
  parseSpawnCall,
  type SpawnCall,
  spawnFacts,
  type SpawnFiles,
} from "./facts.ts";

function parsePayload(payload: unknown) {
  const text = z.optional(z.string());
  return z.object({
    hookEventName: text,
    sessionId: text,
    cwd: text,
    transcriptPath: z.nullish(z.string()),
    /** Set in a child's own session. */
    subagentType: z.nullish(z.string()),
    /** The parent's model, which only a made-up spawn has: it has no session to read. */
    model: text,
    toolName: text,
    toolUseId: text,
    toolInput: z.optional(z.unknown()),
    toolInputTruncated: z.optional(z.boolean()),
    toolResult: z.optional(z.unknown()),
    error: z.optional(z.unknown()),
  }).parse(payload);
}

type Payload = ReturnType<typeof parsePayload>;

interface Input {
  cwd?: string;
  payload: Payload;
  spawn?: { call: SpawnCall; files: SpawnFiles };
  /** The call has returned, with the child that it started, if any. */
  returned?: { child?: ChildFiles };
  /** The children of a session that has ended, or the child whose session it was. */
  closed?: ChildFiles[];
}

/** A call that waited names its child in a field, and one that did not in its text. */
function childIdIn(result: unknown): string | undefined {
  const { subagent_id: id, text } = Object(result);
  return /^[\w-]+$/.exec(id ?? "")?.[0] ?? /^subagent_id: ([\w-]+)$/m.exec(text ?? "")?.[1];
}

function gather(raw: unknown, outside: Outside): Input | undefined {
  const payload = parsePayload(raw);
  const { hookEventName: event, cwd, sessionId, transcriptPath, toolInput } = payload;
  const folder = transcriptPath ? parentPath(transcriptPath) : undefined;
  if (event === "session_end" && folder && sessionId) {
    const closed = payload.subagentType
      ? [openChild(folder, sessionId, outside)]
      : childIds(folder, outside).map((id) => findChild(folder, id, outside));
    return closed.length > 0 ? { cwd, payload, closed } : undefined;
  }
  if (payload.toolName !== SPAWN_TOOL) return undefined;
  if (event === "pre_tool_use") {
    // A rewrite replaces the whole input, so one made from a part of it would lose the rest.
    if (payload.toolInputTruncated) throw new RangeError("Grok cut the call's input short");
    const call = parseSpawnCall(toolInput);
    return {
      cwd,
      payload,
      spawn: { call, files: gatherSpawnFiles(call, { outside, cwd, folder }) },
    };
  }
  if (!folder || (event !== "post_tool_use" && event !== "post_tool_use_failure")) return undefined;
  const id = event === "post_tool_use"
    ? childIdIn(payload.toolResult)
    : failedChildId(folder, Object(toolInput).prompt, outside);
  return { cwd, payload, returned: { child: id ? findChild(folder, id, outside) : undefined } };
}

function reportReturned({ toolUseId: callId, error }: Payload, child?: ChildFiles): ChildReport {
  const end = child && reportEnd(child);
  if (end) return { ...end, callId };
  const agentId = child?.agentId;
  if (error === undefined) return { callId, agentId, status: "launched" };
  return { callId, agentId, status: "error", refused: /\bmodel\b/i.test(String(error)) && !child };
}

async function interpret(input: Input, { state, recall }: Sources): Promise<Activity> {
  const { payload, spawn, returned, closed = [] } = input;
  const { sessionId, toolUseId: callId, model: parentModel, subagentType } = payload;
  if (spawn) {
    const { call, files } = spawn;
    const list = writtenList(state.read(SESSION_MODELS_FILE), { harness: "grok", sessionId });
    const facts = await spawnFacts(call, { files, parentModel, hasList: list !== undefined });
    const task = {
      prompt: call.prompt,
      description: call.description ?? undefined,
      agentType: files.settings.agentType,
    };
    return { sessionId, spawns: [{ task, callId, facts }] };
  }
  if (returned) return { sessionId, children: [reportReturned(payload, returned.child)] };

  const children: ChildReport[] = [];
  for (const child of closed) {
    // Any other child is reported when its call returns.
    if ((await recall(child.agentId))?.status !== "launched") continue;
    children.push(reportEnd(child) ?? { agentId: child.agentId, status: "interrupted" });
  }
  return { sessionId: subagentType ? undefined : sessionId, children };
}

/** Grok's command hooks. It shows the user nothing that a hook says. */
export const wire: Wire<Input> = {
  capabilities,
  unchanged: { stdout: "" },
  gather,
  interpret,

  encode({ payload }, { decisions: [decision] }) {
    if (!decision?.change) return { stdout: "" };
    const updatedInput = withChange(Object(payload.toolInput), decision.change);
    const hookSpecificOutput = { hookEventName: "PreToolUse", updatedInput };
    return { stdout: JSON.stringify({ hookSpecificOutput }) };
  },

  sample: ({ prompt, description, agentType, model, cwd, sessionId, callId }) => ({
    hookEventName: "pre_tool_use",
    cwd,
    sessionId,
    model,
    toolName: SPAWN_TOOL,
    toolUseId: callId,
    toolInput: { prompt, description, subagent_type: agentType },
  }),
};
