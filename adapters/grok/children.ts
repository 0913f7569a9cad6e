import * as z from "zod/mini";
import { verificationOf } from "../../src/core/checks/verification.ts";
import type { ChildStatus, Verification } from "../../src/core/route/spawn.ts";
import { sumUsage, type Usage, withoutCachedInput } from "../../src/harness/usage.ts";
import type { ChildReport, Outside } from "../../src/harness/wire.ts";
import type { OpenFile } from "../../src/system/files.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { linesFromEnd } from "../../src/system/lines_from_end.ts";
import { parentPath } from "../../src/system/path.ts";
import { isModelRefusal } from "../shared/model_refusal.ts";

const SEARCH_BYTES = 4 * 1024 * 1024;
/** Ids start with their time, so these are the newest. */
const MOST_CHILDREN = 100;
const STATUSES: Record<string, ChildStatus> = {
  end_turn: "completed",
  cancelled: "interrupted",
  error: "error",
};

/** A child, with the `updates.jsonl` of its session. */
export interface ChildFiles {
  agentId: string;
  updates?: OpenFile;
}

/** Opens the session folder of a child. */
export function openChild(folder: string, agentId: string, outside: Outside): ChildFiles {
  return { agentId, updates: outside.open(`${folder}/updates.jsonl`) };
}

/** Opens a child from its parent's folder. Sessions are filed by directory, and a child's may differ. */
export function findChild(parent: string, agentId: string, outside: Outside): ChildFiles {
  const beside = parentPath(parent) ?? "";
  const sessions = parentPath(beside) ?? "";
  const holdsChild = (folder: string) => outside.isFile(`${folder}/${agentId}/updates.jsonl`);
  const folder = holdsChild(beside) ? beside : outside.list(sessions)
    .filter(({ isDirectory }) => isDirectory).map(({ name }) => `${sessions}/${name}`)
    .find(holdsChild);
  return folder ? openChild(`${folder}/${agentId}`, agentId, outside) : { agentId };
}

/** Lists the ids of a session's children, newest first. */
export function childIds(parent: string, outside: Outside): string[] {
  return outside.list(`${parent}/subagents`).filter(({ isDirectory }) => isDirectory)
    .map(({ name }) => name).sort().reverse().slice(0, MOST_CHILDREN);
}

/** Finds the child behind a failed call, whose result does not name it. */
export function failedChildId(
  parent: string,
  prompt: unknown,
  outside: Outside,
): string | undefined {
  return childIds(parent, outside).find((id) => {
    const meta = Object(tryParseJson(outside.text(`${parent}/subagents/${id}/meta.json`) ?? ""));
    return meta.prompt === prompt && meta.status !== "completed" && meta.status !== "running";
  });
}

function usageOf(turn: unknown): Usage[] {
  const count = z._default(z.number().check(z.nonnegative()), 0);
  const counts = z.object({
    inputTokens: count,
    outputTokens: count,
    cachedReadTokens: count,
    cacheCreationTokens: count,
  });
  const schema = z.object({ usage: z.object({ modelUsage: z.record(z.string(), counts) }) });
  const byModel = schema.safeParse(turn).data?.usage.modelUsage ?? {};
  return Object.entries(byModel).map(([model, used]) =>
    withoutCachedInput({
      model,
      input: used.inputTokens,
      output: used.outputTokens,
      cacheRead: used.cachedReadTokens,
      cacheWrite: used.cacheCreationTokens,
    })
  );
}

/** Yields a child's own updates of one kind, newest first. A resumed one starts with another's. */
function* updatesOf({ agentId, updates }: ChildFiles, head: RegExp) {
  for (const line of updates ? linesFromEnd(updates, { limit: SEARCH_BYTES, head }) : []) {
    const { update, _meta: meta } = Object(Object(tryParseJson(line)).params);
    if (update && String(meta?.eventId ?? agentId).startsWith(agentId)) yield update;
  }
}

function lastCheck(child: ChildFiles): Verification {
  for (const { rawOutput } of updatesOf(child, /"tool_call_update"/)) {
    const { command, output_for_prompt: output, exit_code: code } = Object(rawOutput);
    const isShell = typeof command === "string" && typeof output === "string";
    const verification = isShell && verificationOf({ command, output, failed: code !== 0 });
    if (verification) return verification;
  }
  return "none";
}

/** Reports how a child ended and what it used, or gives undefined while it has yet to end. */
export function reportEnd(child: ChildFiles): ChildReport | undefined {
  const turns = [...updatesOf(child, /"turn_completed"/)];
  const [last] = turns;
  if (!last) return undefined;
  const status = STATUSES[last.stop_reason] ?? "stopped";
  const usage = sumUsage(turns.flatMap(usageOf));
  return {
    agentId: child.agentId,
    status,
    usage,
    refused: status === "error" && usage.length === 0 && isModelRefusal(last.agent_result),
    verification: lastCheck(child),
  };
}
