import { storeQuotaSnapshot } from "../config/quota_file.ts";
import { readPayload } from "../io/read_payload.ts";
import { readSession, sessionLine } from "../reports/session/summary.ts";
import type { State } from "../state/state.ts";
import { QUOTA_SOURCES } from "./sources.ts";

const LABELS: Record<string, string> = { five_hour: "5h", seven_day: "7d" };

/** A status line has no place for an error, so a part that fails is left out. */
async function optional<Value>(part: () => Value): Promise<Awaited<Value> | undefined> {
  try {
    return await part();
  } catch {
    return undefined;
  }
}

/** Stores the limits that Claude Code sends on standard input, and words its status line. */
export async function statusLine(getState: () => State): Promise<string> {
  const payload = await optional(readPayload) ?? {};
  const reading = { path: "standard input", observedAt: new Date().toISOString() };
  const usage = await optional(() =>
    QUOTA_SOURCES["claude-statusline"](JSON.stringify(payload), reading)
  );
  if (usage?.windows.length) await optional(() => storeQuotaSnapshot(getState(), usage));
  const limits = (usage?.windows ?? [])
    .map(({ id, used_percent }) => `${LABELS[id]} ${Math.round(used_percent)}%`);
  const id = payload.session_id;
  const session = typeof id === "string" && id
    ? await optional(() => readSession(getState(), id))
    : undefined;
  return ["downshift", ...session ? [sessionLine(session)] : [], ...limits].join(" · ");
}
