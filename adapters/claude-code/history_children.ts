import * as z from "zod/mini";
import { byTime, parseTime } from "../../src/harness/history.ts";
import { RequestLog, type Requests } from "../../src/harness/history_requests.ts";
import { readFileText } from "../../src/system/files.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { entryOf } from "../../src/system/memo.ts";
import { childMetaPath } from "./children.ts";
import { asRow, FORK_ROW, type Response, responseIn, type Row, textOf } from "./transcript.ts";

const META_LIMIT = 1024 * 1024;
const text = z.catch(z.optional(z.string()), undefined);
const META = z.object({
  toolUseId: text,
  agentType: text,
  description: text,
  model: text,
  modelNotNamed: z.catch(z.boolean(), false),
});

/** What Claude Code wraps a task in: a lead's message, a workflow's notice and a skill's folder. */
const TEAMMATE_FRAME = /^<teammate-message[^>]*>\n([^]*)\n<\/teammate-message>\s*$/;
const WORKFLOW_FRAME = /^\[Workflow harness.*\n/;
const SKILL_FRAME = /^Base directory for this skill: .*\n+/;

/** A child as its own rows show it. */
export interface PastChild {
  /** Its agent id or, in versions without those, the id of its first row. */
  id: string;
  /** Its transcript, if it has one of its own. */
  path?: string;
  /** The call that started it, where its rows say. */
  callId?: string;
  time?: number;
  prompt?: string;
  cwd?: string;
  isFork: boolean;
  isTeammate: boolean;
  requests: Requests;
}

/** What a child is matched to. */
export interface ChildSeeker {
  id: string;
  time?: number;
  prompt: string;
  /** The transcript that holds it. */
  path?: string;
  /** The child that the call's result names. */
  agentId?: string;
}

/** Adds a response, and the answers of any advisor that it consulted, to a thread's requests. */
export function logResponse(log: RequestLog, { id, usage }: Response, time?: number): void {
  for (let index = 0; index < usage.length; index++) {
    log.add(usage[index]!, {
      id: index > 0 ? id && `${id} ${index}` : id,
      time,
      isAside: index > 0,
    });
  }
}

function unframed(message: string): string {
  if (WORKFLOW_FRAME.test(message)) {
    return message.replace(WORKFLOW_FRAME, "").replace(/^ {2}/gm, "");
  }
  return TEAMMATE_FRAME.exec(message)?.[1] ?? message.replace(SKILL_FRAME, "");
}

/** Describes a child from its first row and its requests. */
export function childFrom(
  first: Row | undefined,
  { id, log }: { id: string; log: RequestLog },
): PastChild {
  const isFork = first?.type === FORK_ROW;
  const message = first && textOf(first);
  return {
    id,
    time: parseTime(first?.timestamp),
    prompt: message && unframed(message),
    cwd: first?.cwd,
    isFork,
    isTeammate: TEAMMATE_FRAME.test(message ?? ""),
    // A fork's transcript opens with a copy of its parent's response.
    requests: log.pack({ skip: isFork ? 1 : 0 }),
  };
}

/** Sorts out the children that some versions write into the session's own file, interleaved. */
export class InlineChildren {
  readonly #children = new Map<string, { first?: Row; callId?: string; log: RequestLog }>();
  readonly #childOfRow = new Map<string | undefined, string>();

  /** Takes the session's next row. A sidechain row belongs to the same child as the one it follows. */
  add(row: Row): void {
    const { data, parentToolUseID: callId } = row;
    if (data?.type === "agent_progress") {
      return this.#addTo(data.agentId ?? callId, { row: asRow(data.message), callId });
    }
    if (!row.isSidechain) return;
    const id = row.agentId ?? this.#childOfRow.get(row.parentUuid) ?? row.uuid;
    if (id && row.uuid) this.#childOfRow.set(row.uuid, id);
    this.#addTo(id, { row });
  }

  #addTo(id: string | undefined, { row, callId }: { row?: Row; callId?: string }): void {
    if (!id) return;
    const { log } = entryOf(
      this.#children,
      id,
      () => ({ first: row, callId, log: new RequestLog() }),
    );
    const response = responseIn(row);
    if (response) logResponse(log, response, parseTime(row?.timestamp));
  }

  /** The children so far. */
  list(): PastChild[] {
    return [...this.#children]
      .map(([id, { first, callId, log }]) => ({ ...childFrom(first, { id, log }), callId }));
  }
}

/** Of several copies of a child, as in a resumed session, the fullest comes last and counts. */
export function byId(children: PastChild[]): Map<string, PastChild> {
  const ordered = children.toSorted((a, b) =>
    a.requests.numbers.length - b.requests.numbers.length || Number(!b.path) - Number(!a.path)
  );
  return new Map(ordered.map((child) => [child.id, child]));
}

/** Gives the transcript of the session in whose folder a child's own lies. */
export function sessionPathOf({ path = "" }: PastChild): string {
  return path.replace(/[\\/]subagents[\\/].*$/, ".jsonl");
}

/** Reads the file beside a child's transcript, which says how it was started. */
export function metaOf({ path }: PastChild): z.infer<typeof META> | undefined {
  try {
    const text = path && readFileText(childMetaPath(path), { limit: META_LIMIT });
    return META.safeParse(tryParseJson(text ?? "")).data;
  } catch {
    // The child can still be found by its task.
    return undefined;
  }
}

/**
 * Finds each call's child: the one that its result names, else the one whose meta file names the
 * call, else the next to start with the call's task.
 */
export function linkChildren(
  calls: ChildSeeker[],
  children: Map<string, PastChild>,
): Map<ChildSeeker, PastChild> {
  const links = new Map<ChildSeeker, PastChild>();
  const unclaimed = new Map(children);
  const link = (call: ChildSeeker | undefined, child: PastChild | undefined) => {
    if (call && child && unclaimed.delete(child.id)) links.set(call, child);
  };
  const waiting = () => calls.filter((call) => !links.has(call)).sort(byTime);
  /** Picks a child's call among some: one of its own session if there is any, and the last before it. */
  function likeliest(child: PastChild, some: ChildSeeker[] = []): ChildSeeker | undefined {
    const open = some.filter((call) => !links.has(call));
    const session = sessionPathOf(child);
    const own = open.filter(({ path }) => path === session);
    const start = child.time ?? Infinity;
    return (own.length > 0 ? own : open).findLast(({ time = 0 }) => time <= start);
  }
  for (const call of calls) link(call, unclaimed.get(call.agentId ?? ""));

  const byCall = Map.groupBy(waiting(), ({ id }): string | undefined => id);
  for (const child of [...unclaimed.values()].sort(byTime)) {
    const named = byCall.get(child.callId ?? metaOf(child)?.toolUseId);
    link(likeliest(child, named) ?? named?.find((call) => !links.has(call)), child);
  }
  const unnamed = waiting().filter(({ agentId }) => !agentId);
  const byTask = Map.groupBy(unnamed, ({ prompt }): string | undefined => prompt);
  for (const child of [...unclaimed.values()].sort(byTime)) {
    link(likeliest(child, byTask.get(child.prompt)), child);
  }
  return links;
}
