import * as z from "zod/mini";
import {
  isCheckCommand,
  type ShellResult,
  verificationOf,
} from "../../src/core/checks/verification.ts";
import type { ChildStatus } from "../../src/core/route/spawn.ts";
import type { ChildReport, Recall } from "../../src/harness/wire.ts";
import type { OpenFile } from "../../src/system/files.ts";
import { linesFromEnd } from "../../src/system/lines_from_end.ts";
import { isModelRefusal } from "../shared/model_refusal.ts";
import { type ChildLink, recentLinks } from "./child_links.ts";
import { lineReader } from "./rollout_line.ts";
import { RolloutUsage } from "./rollout_usage.ts";

function commandSchema() {
  return z.object({
    command: z.array(z.string()),
    aggregated_output: z.nullish(z.string()),
    exit_code: z.number(),
  });
}

const readCommandItem = lineReader("CommandExecution", () => z.object({ item: commandSchema() }));
/** The same, as older versions write it. */
const readCommandEnd = lineReader("exec_command_end", commandSchema);

function checkRun(line: string, tally: RolloutUsage): ShellResult | undefined {
  const found = readCommandItem(line) ?? readCommandEnd(line);
  if (!found || tally.isInherited(found)) return undefined;
  const { command: words, aggregated_output, exit_code } = "item" in found.payload
    ? found.payload.item
    : found.payload;
  // Codex runs a script as `bash -lc SCRIPT`, or the like for another shell.
  const command = /^-(l?c|command)$/i.test(words.at(-2) ?? "") ? words.at(-1)! : words.join(" ");
  if (!isCheckCommand(command)) return undefined;
  return { command, output: aggregated_output ?? "", failed: exit_code !== 0 };
}

/** Reads a child's model, its running totals and how its last check came out. */
export function readChildRollout(
  lines: Iterable<string>,
): Pick<ChildReport, "model" | "usage" | "verification"> {
  const tally = new RolloutUsage();
  let lastCheck: ShellResult | undefined;
  for (const line of lines) {
    tally.add(line);
    lastCheck = checkRun(line, tally) ?? lastCheck;
  }
  const verification = (lastCheck && verificationOf(lastCheck)) ?? "none";
  return { model: tally.model, usage: tally.usage, verification };
}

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
  { recall, sessionId, isSessionOver }: {
    recall: Recall;
    sessionId?: string;
    isSessionOver: boolean;
  },
): Promise<ChildReport[]> {
  const ended = children.flatMap((child) => {
    const { status = isSessionOver ? "stopped" : undefined, error = "" } =
      lastEnding(child.rollout) ?? {};
    return status && status !== "completed" ? [{ ...child, status, error }] : [];
  });
  const reports: ChildReport[] = [];
  for (const { callId, agentId, rollout, status, error } of ended) {
    const recorded = await recall(callId, { sessionId });
    if (!recorded || recorded.status === status) continue;
    const ran = readChildRollout(rollout.lines());
    const refused = status === "error" && ran.usage?.length === 0 && isModelRefusal(error);
    reports.push({ ...ran, callId, agentId, status, refused });
  }
  return reports;
}
