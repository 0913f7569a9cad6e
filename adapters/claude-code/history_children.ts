import * as z from "zod/mini";
import { byTime, parseTime, tokenTotal } from "../../src/harness/history.ts";
import type { Usage } from "../../src/harness/usage.ts";
import { readFileText } from "../../src/system/files.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { entryOf } from "../../src/system/memo.ts";
import { childMetaPath } from "./children.ts";
import { asRow, FORK_ROW, responseIn, type Row, textOf, UsageCounter } from "./transcript.ts";

const META_LIMIT = 1024 * 1024;
const META = z.object({ toolUseId: z.string() });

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
  isFork: boolean;
  usage: Usage[];
}

/** What a child is matched to. */
export interface ChildSeeker {
  id: string;
  time?: number;
  prompt: string;
  /** The child that the call's result names. */
  agentId?: string;
}

/** Describes a child from its first row, before its tokens are counted. */
export function childStartingWith(row: Row | undefined, id: string): PastChild {
  const isFork = row?.type === FORK_ROW;
  return { id, isFork, time: parseTime(row?.timestamp), prompt: row && textOf(row), usage: [] };
}

/** Sorts out the children that some versions write into the session's own file, interleaved. */
export class InlineChildren {
  readonly #children = new Map<string, { child: PastChild; counter: UsageCounter }>();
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
    const start = () => ({
      child: { ...childStartingWith(row, id), callId },
      counter: new UsageCounter(),
    });
    entryOf(this.#children, id, start).counter.add(responseIn(row));
  }

  /** The children so far. */
  list(): PastChild[] {
    return [...this.#children.values()]
      .map(({ child, counter }) => ({ ...child, usage: counter.totals(child) }));
  }
}

/** Of several copies of a child, as in a resumed session, the fullest comes last and counts. */
function byId(children: PastChild[]): Map<string, PastChild> {
  const ordered = children.toSorted((a, b) => tokenTotal(a.usage) - tokenTotal(b.usage));
  return new Map(ordered.map((child) => [child.id, child]));
}

function callNamedBy({ path }: PastChild): string | undefined {
  try {
    const text = path && readFileText(childMetaPath(path), { limit: META_LIMIT });
    return META.safeParse(tryParseJson(text ?? "")).data?.toolUseId;
  } catch {
    // The child can still be found by its task.
    return undefined;
  }
}

/**
 * Finds each call's child, by call id: the one that its result names, else the one whose meta file
 * names the call, else the next to start with the call's task.
 */
export function linkChildren(
  calls: ChildSeeker[],
  children: PastChild[],
): Map<string, PastChild> {
  const links = new Map<string, PastChild>();
  const unclaimed = byId(children);
  const link = (callId: string | undefined, child: PastChild | undefined) => {
    if (callId && child && !links.has(callId) && unclaimed.delete(child.id)) {
      links.set(callId, child);
    }
  };
  for (const { id, agentId } of calls) link(id, unclaimed.get(agentId ?? ""));
  for (const child of unclaimed.values()) link(child.callId ?? callNamedBy(child), child);

  const waiting = new Map<string | undefined, ChildSeeker[]>();
  for (const call of calls.toSorted(byTime)) {
    if (!call.agentId && !links.has(call.id)) entryOf(waiting, call.prompt, () => []).push(call);
  }
  for (const child of [...unclaimed.values()].sort(byTime)) {
    const call = waiting.get(child.prompt)
      ?.findLast(({ id, time = 0 }) => !links.has(id) && time <= (child.time ?? Infinity));
    link(call?.id, child);
  }
  return links;
}
