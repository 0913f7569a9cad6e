import type { Decision } from "../core/route/decision.ts";
import { joinNotices } from "../harness/notices.ts";
import type { Reply, Wire } from "../harness/wire.ts";
import { hashOptionalId } from "../store/hash_id.ts";
import { appendRecords } from "../store/log/append.ts";
import type { Settings } from "../store/settings/settings.ts";
import type { State } from "../store/state.ts";
import { withDeadline } from "../system/deadline.ts";
import type { Environment } from "../system/environment.ts";
import { coded } from "../system/hook_error.ts";
import type { Request } from "./gather.ts";
import { handleChild } from "./handle_child.ts";
import { handleSpawns } from "./handle_spawns.ts";
import { loadContext } from "./load_context.ts";
import { recallFrom } from "./recall.ts";
import { type Caller, joinRecords, type Records } from "./record.ts";
import { appendSetbacks } from "./setbacks.ts";

/** Who is answering, and with what. */
export interface Runner {
  wire: Wire;
  entry: Caller["entry"];
  env: Environment;
  state: State;
}

/** The reply to a request, and the records that must be stored before it is sent. */
export interface Answer extends Records {
  reply: Reply;
  decisions: Decision[];
  settings: Settings;
}

const DEADLINE_MS = 1500;
const SESSION_HINT = "to list this session's models, see `downshift models --help`";

let lastSession: { id?: string; hash?: string } = {};

/** A digest runs on another thread, and the resident sees one session line after line. */
async function hashSession(id: string | undefined): Promise<string | undefined> {
  if (lastSession.id !== id) lastSession = { id, hash: await hashOptionalId(id) };
  return lastSession.hash;
}

/** Works out the answer to a request. It writes nothing, so `try` and `doctor` use it as a dry run. */
export async function answer(
  request: Request,
  { wire, entry, env, state }: Runner,
): Promise<Answer> {
  const { capabilities } = wire;
  const activity = await wire.interpret(request.input, { env, state, recall: recallFrom(state) });
  const { sessionId, children = [] } = activity;
  const { policyFiles } = request;
  const context = loadContext(state, { capabilities, env, sessionId, policyFiles });
  const { settings, lookUp } = context;
  const sources = {
    caller: { capabilities, entry },
    state,
    sessionHash: await hashSession(sessionId),
  };

  const ended = await Promise.all(
    children.map((child) => handleChild(child, { ...sources, lookUp })),
  );
  const { setbacks } = joinRecords(ended);
  const spawned = await handleSpawns(activity, { ...sources, env, request, context, setbacks });
  const records = joinRecords([...ended, ...spawned]);
  const decisions = spawned.map(({ decision }) => decision);
  const notice = settings.quiet ? undefined : joinNotices(records.notices);
  const reply = coded(
    "OUTPUT_ENCODE_ERROR",
    () => wire.encode(request.input, { decisions, notice }),
  );

  const traces = spawned.map(({ trace }) => trace);
  if (decisions.some(({ guardrails }) => guardrails.includes("HELD_UNKNOWN_SESSION"))) {
    traces.push(SESSION_HINT);
  }
  // An adapter's own message is read by the agent, so nothing is added to it.
  const stderr = reply.stderr ??
    (settings.quiet ? "" : traces.map((line) => `downshift: ${line}\n`).join(""));
  return { ...records, reply: { ...reply, stderr }, decisions, settings };
}

/** Answers a request within the deadline. Only a forced rise is sent without its records stored. */
export async function answerAndStore(request: Request | undefined, runner: Runner): Promise<Reply> {
  if (!request) return runner.wire.unchanged;
  const signal = AbortSignal.timeout(DEADLINE_MS);
  const { reply, events, setbacks, settings, decisions } = await withDeadline(
    answer(request, runner),
    signal,
  );
  try {
    if (setbacks.length > 0) await appendSetbacks(runner.state, setbacks, signal);
    if (events.length > 0) await appendRecords(runner.state, events, { ...settings, signal });
  } catch (error) {
    // An organisation's floor matters more than the record of it.
    const isForced = ({ reasons }: Decision) => reasons.includes("MANAGED_FLOOR");
    if (decisions.length === 0 || !decisions.every(isForced)) throw error;
  }
  return reply;
}
