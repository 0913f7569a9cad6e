import * as z from "zod/mini";
import type { ChildStatus } from "../../src/core/route/spawn.ts";
import { TOKEN_KINDS } from "../../src/harness/usage.ts";
import type { Activity, ChildReport, Outside, Recall, Wire } from "../../src/harness/wire.ts";
import type { OpenFile } from "../../src/system/files.ts";
import { withChange } from "../shared/calls.ts";
import { isModelRefusal } from "../shared/model_refusal.ts";
import { callerModel } from "./caller_model.ts";
import { capabilities, sessionsFolder } from "./capabilities.ts";
import { gatherSpawnFiles, spawnFacts, type SpawnFiles } from "./facts.ts";
import { nameCall, type TaskCall, taskCallSchema } from "./task_call.ts";
import { type SessionChild, sessionChildren } from "./transcript.ts";

/** Keeps only what the log does not yet say about a child. */
async function newsOf(
  child: SessionChild,
  { sessionId, recall }: { sessionId: string; recall: Recall },
): Promise<ChildReport[]> {
  const { call, callerId = sessionId, startedAt, agentId, status, verification, error } = child;
  const { latest: callId } = await nameCall(call, { caller: callerId, at: startedAt, recall });
  // A child from before Downshift was set up has no decision.
  if (!status || !callId) return [];
  const [ofCall, ofAgent] = await Promise.all([recall(callId), recall(agentId)]);
  const loggedStatus = ofCall?.status;
  const isFirst = !ofAgent;
  const usage = child.usage.filter((total) =>
    !ofAgent?.usage.some((counts) => TOKEN_KINDS.every((kind) => counts[kind] === total[kind]))
  );
  if (!isFirst && usage.length === 0) return [];
  return [{
    callId,
    agentId,
    model: isFirst ? child.model : undefined,
    refused: loggedStatus !== "error" && child.usage.length === 0 && isModelRefusal(error),
    status: status === loggedStatus ? undefined : status,
    usage,
    verification,
  }];
}

/** Reports the children that have ended, or used more tokens, since their session was last read. */
export async function unreportedChildren(
  events: OpenFile,
  session: { sessionId: string; recall: Recall },
): Promise<ChildReport[]> {
  if (!await session.recall(session.sessionId)) return [];
  const news = sessionChildren(events.lines()).map((child) => newsOf(child, session));
  return (await Promise.all(news)).flat();
}

function payloadSchema() {
  const text = z.optional(z.string());
  return z.object({
    sessionId: text,
    timestamp: z.optional(z.number()),
    cwd: text,
    toolName: text,
    agentId: text,
    parentAgentId: text,
    // Only a sample sets this, since it has no events file to name the caller's model.
    model: text,
  });
}

interface Input extends z.infer<ReturnType<typeof payloadSchema>> {
  events?: OpenFile;
  call?: TaskCall;
  /** Before the call: its arguments as sent, and the files that bear on it. */
  spawn?: { args: object; files: SpawnFiles };
  /** After the call: how it came out. */
  ending?: { status: ChildStatus; refused: boolean };
}

function statusAfter(call: TaskCall, raw: Record<string, unknown>): ChildStatus | undefined {
  if ("error" in raw) return "error";
  if (!("toolResult" in raw)) return undefined;
  const { resultType = "success" } = Object(raw.toolResult);
  if (resultType !== "success") return resultType === "failure" ? "error" : "interrupted";
  return call.mode === "background" ? "launched" : "completed";
}

function hadOutput({ prompt }: TaskCall, events: OpenFile): boolean {
  const child = sessionChildren(events.lines()).findLast(({ call }) => call.prompt === prompt);
  return Boolean(child?.usage.length);
}

/** A payload does not name its event, which is told from its fields. */
function gather(payload: unknown, outside: Outside): Input | undefined {
  const raw = payload as Record<string, unknown>;
  // Editors that load Copilot's hook files send Claude Code's format, for tools of their own.
  if ("hook_event_name" in raw || "hookEventName" in raw) return undefined;
  const input: Input = payloadSchema().parse(raw);
  const { toolName, agentId, cwd } = input;
  const session = input.parentAgentId ?? input.sessionId;
  const openEvents = () =>
    session && /^[\w-]+$/.test(session)
      ? outside.open(`${sessionsFolder(outside.env)}/${session}/events.jsonl`)
      : undefined;
  if (toolName === undefined) {
    const events = agentId ? undefined : openEvents();
    return events && { ...input, events };
  }
  if (toolName !== "task") return undefined;
  // Older versions send the arguments as JSON text.
  const args = typeof raw.toolArgs === "string" ? JSON.parse(raw.toolArgs) : raw.toolArgs;
  const call = taskCallSchema().parse(args);
  const status = statusAfter(call, raw);
  if (status) {
    const refused = isModelRefusal(raw.error);
    return {
      ...input,
      call,
      events: refused ? openEvents() : undefined,
      ending: { status, refused },
    };
  }
  const files = gatherSpawnFiles(call, { outside, cwd });
  return { ...input, call, events: openEvents(), spawn: { args, files } };
}

/** Copilot CLI's command hooks. */
export const wire: Wire<Input> = {
  capabilities,
  unchanged: { stdout: "{}" },
  gather,

  async interpret(input, { env, recall }): Promise<Activity> {
    const { call, spawn, ending, events, agentId, model, timestamp: at = Date.now() } = input;
    // Inside a child, `sessionId` is the child's own id.
    const { sessionId: caller = "", parentAgentId: sessionId = caller } = input;
    if (!call) {
      const children = events && await unreportedChildren(events, { sessionId, recall });
      return { sessionId, children };
    }
    const { next, latest } = await nameCall(call, {
      caller,
      at,
      recall: (id) => recall(id, { justNow: Boolean(spawn) }),
    });
    if (!spawn) {
      const refused = ending?.refused && !(events && hadOutput(call, events));
      return { sessionId, children: [{ callId: latest ?? next, ...ending, refused }] };
    }
    const task = {
      prompt: call.prompt,
      description: call.description ?? undefined,
      agentType: call.agent_type ?? undefined,
    };
    const running = model ? { model } : events && callerModel(events, agentId);
    const facts = await spawnFacts(call, { ...spawn.files, env, caller: running });
    return { sessionId, spawns: [{ task, callId: next, facts }] };
  },

  encode({ spawn }, { decisions: [decision] }) {
    const { change } = decision ?? {};
    if (!spawn || !change) return wire.unchanged;
    return { stdout: JSON.stringify({ modifiedArgs: withChange(spawn.args, change) }) };
  },

  sample({ prompt, description = "", agentType, model, cwd, sessionId, callId }) {
    const agent_type = agentType ?? "general-purpose";
    const toolArgs = { name: callId, description, prompt, agent_type };
    return { sessionId, timestamp: Date.now(), cwd, model, toolName: "task", toolArgs };
  },
};
