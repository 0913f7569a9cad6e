import * as z from "zod/mini";
import { isCheckCommand, verificationOf } from "../../src/core/checks/verification.ts";
import type { ChildStatus, Verification } from "../../src/core/route/spawn.ts";
import { ofOneRequest, sumUsage, type Usage, withoutCachedInput } from "../../src/harness/usage.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { once } from "../../src/system/memo.ts";
import { type TaskCall, taskCallSchema } from "./task_call.ts";

/** One line of a session's `events.jsonl`. */
export interface SessionEvent<Data> {
  type: string;
  /** Absent for the main agent. */
  agentId?: string;
  timestamp?: string;
  data: Data;
}

/** Makes the reader of some types of event. It gives undefined for any other line, unparsed. */
export function eventReader<Data>(
  types: string[],
  data: () => z.ZodMiniType<Data>,
): (line: string) => SessionEvent<Data> | undefined {
  const schema = once((): z.ZodMiniType<SessionEvent<Data>> => {
    const text = z.optional(z.string());
    return z.object({ type: z.string(), agentId: text, timestamp: text, data: data() });
  });
  return (line) => {
    // The type is each line's first field.
    const head = line.slice(0, 48);
    if (!types.some((type) => head.includes(`"${type}"`))) return undefined;
    return schema().safeParse(tryParseJson(line)).data;
  };
}

/** A `task` call as the events file records it: with its arguments from before any rewrite. */
interface RecordedCall {
  call: TaskCall;
  /** Absent for the main agent. */
  callerId?: string;
}

/** One child, as far as its session's events tell. */
export interface SessionChild extends RecordedCall {
  agentId: string;
  startedAt: number;
  model?: string;
  /** Absent while it runs. */
  status?: ChildStatus;
  error?: string;
  usage: Usage[];
  verification: Verification;
}

const text = () => z.nullish(z.string());

const readToolStart = eventReader(["tool.execution_start"], () =>
  z.object({
    toolCallId: z.string(),
    arguments: z.union([taskCallSchema(), z.object({ command: z.string() })]),
  }));

const readToolEnd = eventReader(["tool.execution_complete"], () =>
  z.object({
    toolCallId: z.string(),
    shellExecution: z.object({ exitCode: z.number() }),
    result: z.nullish(z.object({ content: text() })),
  }));

const readLifecycle = eventReader(
  ["subagent.started", "subagent.completed", "subagent.failed"],
  () =>
    z.object({
      toolCallId: z.string(),
      model: text(),
      error: text(),
      cancelled: z.nullish(z.boolean()),
    }),
);

const readUsage = eventReader(["session.usage_record"], () => {
  const count = z._default(z.number().check(z.nonnegative()), 0);
  return z.object({
    usage: z.object({
      model: z.string(),
      inputTokens: count,
      outputTokens: count,
      cacheReadTokens: count,
      cacheWriteTokens: count,
    }),
  });
});

/** Reads the tokens of one request, if a line records one. */
export function requestIn(
  line: string,
): { usage: Usage; agentId?: string; timestamp?: string } | undefined {
  const { data, agentId, timestamp } = readUsage(line) ?? {};
  if (!data) return undefined;
  const { model, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = data.usage;
  const usage = withoutCachedInput({
    model,
    input: inputTokens,
    output: outputTokens,
    cacheRead: cacheReadTokens,
    cacheWrite: cacheWriteTokens,
  });
  return { usage: ofOneRequest(usage), agentId, timestamp };
}

const readShutdown = eventReader(["session.shutdown"], () => z.object({}));

class Session {
  readonly children = new Map<string, SessionChild>();
  readonly #calls = new Map<string, RecordedCall>();
  readonly #checks = new Map<string, string>();

  add(line: string): void {
    this.#addToolStart(line);
    this.#addLifecycle(line);
    this.#addUsage(line);
    if (this.#checks.size > 0) this.#addToolEnd(line);
    if (readShutdown(line)) {
      for (const child of this.children.values()) {
        child.status ??= "stopped";
      }
    }
  }

  #addToolStart(line: string): void {
    const { data, agentId } = readToolStart(line) ?? {};
    if (!data) return;
    const { toolCallId, arguments: args } = data;
    if ("prompt" in args) {
      this.#calls.set(toolCallId, { call: args, callerId: agentId });
    } else if (agentId && isCheckCommand(args.command)) this.#checks.set(toolCallId, args.command);
  }

  #addToolEnd(line: string): void {
    const { data, agentId = "" } = readToolEnd(line) ?? {};
    const [child, command] = [
      this.children.get(agentId),
      data && this.#checks.get(data.toolCallId),
    ];
    if (!data || !child || !command) return;
    this.#checks.delete(data.toolCallId);
    const output = data.result?.content ?? "";
    const failed = data.shellExecution.exitCode !== 0;
    child.verification = verificationOf({ command, output, failed }) ?? "none";
  }

  #addLifecycle(line: string): void {
    const { type, data, agentId, timestamp = "" } = readLifecycle(line) ?? {};
    const call = data && this.#calls.get(data.toolCallId);
    if (!data || !call || !agentId) return;
    const child = this.children.get(agentId) ??
      { ...call, agentId, startedAt: Date.parse(timestamp), usage: [], verification: "none" };
    this.children.set(agentId, child);
    child.model = data.model ?? child.model;
    child.error = data.error ?? undefined;
    if (type === "subagent.failed") child.status = "error";
    if (type === "subagent.completed") child.status = data.cancelled ? "interrupted" : "completed";
  }

  #addUsage(line: string): void {
    const request = line.includes('"agentId"') ? requestIn(line) : undefined;
    const child = this.children.get(request?.agentId ?? "");
    if (request && child) child.usage = sumUsage([...child.usage, request.usage]);
  }
}

/** Reads every child of a session, nested ones too, from all the lines of its events file. */
export function sessionChildren(lines: Iterable<string>): SessionChild[] {
  const session = new Session();
  for (const line of lines) session.add(line);
  return [...session.children.values()];
}
