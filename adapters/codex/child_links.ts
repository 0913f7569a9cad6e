import * as z from "zod/mini";
import type { Outside } from "../../src/harness/wire.ts";
import type { OpenFile } from "../../src/system/files.ts";
import { linesFromEnd } from "../../src/system/lines_from_end.ts";
import { baseName, parentPath, withAncestors } from "../../src/system/path.ts";
import { lineReader } from "./rollout_line.ts";

/** A child's thread and the call that spawned it. No hook event names both. */
export interface ChildLink {
  callId: string;
  agentId: string;
  startedAt?: string;
}

const readActivity = lineReader("SubAgentActivity", () =>
  z.object({
    item: z.object({ id: z.string(), kind: z.literal("started"), agent_thread_id: z.string() }),
  }));

const readToolCall = lineReader("CollabAgentToolCall", () =>
  z.object({
    item: z.object({
      id: z.string(),
      tool: z.literal("spawn_agent"),
      receiver_thread_ids: z.array(z.string()),
    }),
  }));

/** Reads the link in one line of a parent's rollout, if the line records a spawn. */
export function childLink(line: string): ChildLink | undefined {
  const { timestamp, payload } = readActivity(line) ?? readToolCall(line) ?? {};
  if (!payload) return undefined;
  const { item } = payload;
  const agentId = "kind" in item ? item.agent_thread_id : item.receiver_thread_ids[0];
  return agentId ? { callId: item.id, agentId, startedAt: timestamp } : undefined;
}

/** Yields the links in the last `limit` bytes of a parent's rollout, newest first. */
export function* recentLinks(rollout: OpenFile, limit: number): Generator<ChildLink> {
  const head = /"(SubAgentActivity|CollabAgentToolCall)"/;
  for (const line of linesFromEnd(rollout, { limit, head })) {
    const link = childLink(line);
    if (link) yield link;
  }
}

/** Makes the search for children's rollouts, which lie in `YYYY/MM/DD` folders, in local time. */
export function rolloutFinder(
  outside: Outside,
  parentRollout: string,
): (link: ChildLink) => string | undefined {
  const sessions = withAncestors(parentRollout, 4).at(-1);
  const listings = new Map<string, string[]>();
  const list = (folder: string) => {
    const paths = listings.get(folder) ??
      outside.list(folder).map(({ name }) => `${folder}/${name}`);
    listings.set(folder, paths);
    return paths;
  };
  return ({ agentId, startedAt = "" }) => {
    const start = new Date(startedAt);
    const day = [start.getFullYear(), start.getMonth() + 1, start.getDate()]
      .map((part) => String(part).padStart(2, "0"));
    return [parentPath(parentRollout) ?? ".", `${sessions}/${day.join("/")}`].flatMap(list)
      .find((path) => baseName(path).endsWith(`-${agentId}.jsonl`));
  };
}
