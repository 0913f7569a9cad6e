import { readSession, sessionLine } from "../../ledger/session.ts";
import { storeQuotaSnapshot } from "../../store/settings/quota_file.ts";
import type { State } from "../../store/state.ts";
import { readPayload } from "../../system/payload.ts";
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
export async function statusLine(state: State | undefined): Promise<string> {
  const payload = await optional(readPayload) ?? {};
  const reading = { path: "standard input", observedAt: new Date().toISOString() };
  const usage = await optional(() =>
    QUOTA_SOURCES["claude-statusline"](JSON.stringify(payload), reading)
  );
  if (state && usage?.windows.length) await optional(() => storeQuotaSnapshot(state, usage));
  const limits = (usage?.windows ?? [])
    .map(({ id, used_percent }) => `${LABELS[id]} ${Math.round(used_percent)}%`);
  const id = payload.session_id;
  const session = state && typeof id === "string" && id
    ? await optional(() => readSession(state, id))
    : undefined;
  return ["downshift", ...session ? [sessionLine(session)] : [], ...limits].join(" · ");
}
