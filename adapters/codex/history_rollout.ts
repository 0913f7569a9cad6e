import * as z from "zod/mini";
import { parseTime, type TranscriptReader } from "../../src/harness/history.ts";
import { RequestLog, type Requests } from "../../src/harness/history_requests.ts";
import { EVERY_LINE, type Transcript, Word } from "../../src/harness/transcript.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { HEAD_BYTES } from "../../src/system/lines_from_end.ts";
import { childLink } from "./child_links.ts";
import type { ParentTurn } from "./parent_turn.ts";
import { lineReader, readTurnContext } from "./rollout_line.ts";
import { RolloutUsage } from "./rollout_usage.ts";
import { isSpawnTool, parseSpawnCall, type SpawnCall } from "./spawn_call.ts";

const WORDS = [new Word('"turn_context"'), new Word('spawn_agent"'), new Word('_tokens"')];

const text = z.nullish(z.string());
const SPAWNED = z.object({
  subagent: z.object({ thread_spawn: z.object({ parent_thread_id: text, agent_path: text }) }),
});
const STARTED = z.object({ agent_id: text, task_name: text });

const readMeta = lineReader(
  "session_meta",
  () => z.object({ id: text, cwd: text, model_provider: text, source: z.optional(z.unknown()) }),
);
const readCall = lineReader(
  "function_call",
  () => z.object({ name: z.string(), namespace: text, arguments: z.string(), call_id: z.string() }),
);
const readOutput = lineReader(
  "function_call_output",
  () => z.object({ call_id: z.string(), output: z.string() }),
);
const readSize = lineReader(
  "token_count",
  () => z.object({ info: z.object({ last_token_usage: z.object({ total_tokens: z.number() }) }) }),
);
const readSpawnEnd = lineReader(
  "collab_agent_spawn_end",
  () => z.object({ call_id: z.string(), new_thread_id: text, model: text }),
);

/** A call that started a child, or tried to. */
export interface PastCall {
  id: string;
  time?: number;
  call: SpawnCall;
  /** Where the calling thread stood. */
  turn: ParentTurn;
  /** One of the child's `names`. */
  child?: string;
  resolvedModel?: string;
  hasFailed?: boolean;
}

/** One thread: the calls that it made and what it used. */
export interface PastThread {
  path: string;
  cwd?: string;
  provider?: string;
  /** What a parent's rollout may call it: its id, or its parent's id and its task's path. */
  names: string[];
  model?: string;
  isChild: boolean;
  requests: Requests;
  calls: PastCall[];
}

const pathName = (parent: unknown, taskPath: string) => `${parent} ${taskPath}`;

function spawnCallIn(line: string): Omit<PastCall, "turn"> | undefined {
  const { timestamp, payload } = readCall(line) ?? {};
  if (!payload || !isSpawnTool(`${payload.namespace ?? ""}${payload.name}`)) return undefined;
  try {
    const call = parseSpawnCall(JSON.parse(payload.arguments));
    return { id: payload.call_id, time: parseTime(timestamp), call };
  } catch {
    // Codex turns such a call down too.
    return undefined;
  }
}

/** Notes what a line says about a call that is still open. Its output is the last word on it. */
function noteAnswer(
  line: string,
  { open, thread }: { open: Map<string, PastCall>; thread: unknown },
) {
  const [link, end, result] = [
    childLink(line),
    readSpawnEnd(line)?.payload,
    readOutput(line)?.payload,
  ];
  const call = open.get(link?.callId ?? end?.call_id ?? result?.call_id ?? "");
  if (!call) return;
  const started = result && STARTED.safeParse(tryParseJson(result.output)).data;
  call.resolvedModel ??= end?.model || undefined;
  call.child ??= link?.agentId ?? end?.new_thread_id ?? started?.agent_id ??
    (started?.task_name ? pathName(thread, started.task_name) : undefined);
  if (!result) return;
  call.hasFailed = !call.child;
  open.delete(call.id);
}

/** The response that made a call is counted after it, and is the size that a fork starts with. */
function noteSize(line: string, unsized: ParentTurn[]): void {
  const size = readSize(line)?.payload.info.last_token_usage;
  if (size) { for (const turn of unsized.splice(0)) turn.tokens = size.total_tokens; }
}

function readRollout(transcript: Transcript): PastThread {
  const counter = new RolloutUsage();
  const calls: PastCall[] = [];
  const open = new Map<string, PastCall>();
  const unsized: ParentTurn[] = [];
  let meta: ReturnType<typeof readMeta>;
  let origin: z.infer<typeof SPAWNED> | undefined;
  // Few turns spawn a child, so this is parsed only when one does.
  let lastTurn = "";

  const isWaiting = () => open.size > 0 || unsized.length > 0;
  const wanted = () => !meta || isWaiting() ? EVERY_LINE : WORDS;

  for (const found of transcript.lines(wanted)) {
    const line = found.text();
    if (!meta) {
      meta = readMeta(line);
      origin = SPAWNED.safeParse(meta?.payload.source).data;
    }
    counter.add(line);
    const head = line.slice(0, HEAD_BYTES);
    if (head.includes('"turn_context"')) lastTurn = line;
    if (unsized.length > 0) noteSize(line, unsized);
    if (open.size > 0) noteAnswer(line, { open, thread: meta?.payload.id });

    const made = head.includes('"function_call"') && line.includes('spawn_agent"') &&
      spawnCallIn(line);
    if (!made) continue;
    const context = readTurnContext(lastTurn)?.payload;
    const call = {
      ...made,
      turn: { context, rejectedCalls: [] },
    };
    calls.push(call);
    if (call.call.isFork) unsized.push(call.turn);
    open.set(call.id, call);
  }

  const { id, cwd, model_provider: provider } = meta?.payload ?? {};
  const { parent_thread_id: parent, agent_path: taskPath } = origin?.subagent.thread_spawn ?? {};
  const log = new RequestLog();
  for (const [index, { usage, timestamp, ...response }] of counter.responses.entries()) {
    log.add(usage, {
      id: `${id ?? transcript.path} ${response.id ?? index}`,
      time: parseTime(timestamp),
    });
  }
  return {
    path: transcript.path,
    cwd: cwd ?? undefined,
    provider: provider ?? undefined,
    names: [...id ? [id] : [], ...taskPath ? [pathName(parent, taskPath)] : []],
    model: counter.model,
    isChild: Object(meta?.payload.source).subagent !== undefined,
    requests: log.pack(),
    calls,
  };
}

/** Reads one rollout, of any version. */
export const reader: TranscriptReader<PastThread> = {
  recognises: (head) => head.includes('"session_meta"'),
  read: readRollout,
};
