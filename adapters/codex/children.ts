import * as z from "zod/mini";
import type { ChildStatus } from "../../src/harness/usage.ts";
import { recentEvents } from "../../src/log/find_recent.ts";
import { hashId, hashOptionalId } from "../../src/log/hash_id.ts";
import type { OpenFile } from "../../src/state/open_file.ts";
import type { State } from "../../src/state/state.ts";
import type { ChildReport } from "../adapter.ts";
import { linesFromEnd } from "../shared/lines_from_end.ts";
import { isModelRefusal } from "../shared/model_refusal.ts";
import { type ChildLink, recentLinks } from "./child_links.ts";
import { readChildRollout } from "./child_rollout.ts";
import { lineReader } from "./rollout_line.ts";

const LINK_BYTES = 64 * 1024 * 1024;
const ENDING_BYTES = 64 * 1024;

/** A child that has just finished a turn. */
export interface StoppedChild {
  agentId: string;
  model?: string;
  rollout?: OpenFile;
  parentRollout?: OpenFile;
}

/** A child that a thread has spawned. */
export interface SpawnedChild extends ChildLink {
  rollout: OpenFile;
}

const readStart = lineReader("task_started", () => z.object({}));
const readAbort = lineReader("turn_aborted", () => z.object({}));
const readEnd = lineReader(
  "task_complete",
  () => z.object({ error: z.nullish(z.object({ message: z.nullish(z.string()) })) }),
);

/** Tells how a thread's last turn ended, or gives undefined while it runs. */
function lastEnding(rollout: OpenFile): { status: ChildStatus; error?: string } | undefined {
  for (const line of linesFromEnd(rollout, { limit: ENDING_BYTES })) {
    if (readStart(line)) return undefined;
    if (readAbort(line)) return { status: "interrupted" };
    const end = readEnd(line)?.payload;
    if (end) return { status: end.error ? "error" : "completed", error: end.error?.message ?? "" };
  }
  return undefined;
}

function spawningCall({ agentId, parentRollout }: StoppedChild): string | undefined {
  for (const link of parentRollout ? recentLinks(parentRollout, LINK_BYTES) : []) {
    if (link.agentId === agentId) return link.callId;
  }
  return undefined;
}

/** Reports a child at its stop event. Its totals are running ones, so a follow-up replaces them. */
export function reportStopped(child: StoppedChild): ChildReport {
  const { agentId, model, rollout } = child;
  const ran = readChildRollout(rollout?.lines() ?? []);
  const callId = spawningCall(child);
  return { ...ran, callId, agentId, model: model ?? ran.model, status: "completed" };
}

/** Reports, once each, the children that failed or were cut short: those get no stop event. */
export async function reportUnstopped(
  children: SpawnedChild[],
  { state, sessionId, isSessionOver }: { state: State; sessionId?: string; isSessionOver: boolean },
): Promise<ChildReport[]> {
  const ended = children.flatMap((child) => {
    const { status = isSessionOver ? "stopped" : undefined, error = "" } =
      lastEnding(child.rollout) ?? {};
    return status && status !== "completed" ? [{ ...child, status, error }] : [];
  });
  if (ended.length === 0) return [];
  const logged = recentEvents(state, { sessionHash: await hashOptionalId(sessionId) });
  const reports: ChildReport[] = [];
  for (const { callId, agentId, rollout, status, error } of ended) {
    const records = logged(await hashId(callId));
    const lastEnd = records.findLast((record) => record.outcome === "child_ended");
    if (records.length === 0 || lastEnd?.child_status === status) continue;
    const ran = readChildRollout(rollout.lines());
    const refused = status === "error" && ran.usage?.length === 0 && isModelRefusal(error);
    reports.push({ ...ran, callId, agentId, status, refused });
  }
  return reports;
}
