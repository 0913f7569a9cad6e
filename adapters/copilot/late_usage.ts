import { answerAndStore } from "../../src/hook/fail_open.ts";
import { gather } from "../../src/hook/gather.ts";
import { OutsideFiles } from "../../src/hook/outside_files.ts";
import { recentEvents } from "../../src/log/find_recent.ts";
import { hashId } from "../../src/log/hash_id.ts";
import type { Environment } from "../../src/state/environment.ts";
import type { State } from "../../src/state/state.ts";
import { sessionsFolder } from "./home.ts";
import { wire } from "./wire.ts";

/** A call that was denied never gets a child, so it is waited for only this long. */
const PATIENCE_MS = 30 * 24 * 60 * 60_000;

/** Lists the hashes of the sessions with a decision whose child has not been read yet. */
function awaitedSessions(state: State): Set<string | undefined> {
  const records = recentEvents(state)('"harness":"copilot"');
  const read = new Set(
    records.flatMap((record) => "agent_hash" in record ? record.tool_use_hash : []),
  );
  const awaited = records.filter((record) =>
    "verdict" in record && !read.has(record.tool_use_hash) &&
    Date.now() - Date.parse(record.timestamp) < PATIENCE_MS
  );
  return new Set(awaited.map(({ session_id }) => session_id));
}

async function collectSession(sessionId: string, state: State, env: Environment): Promise<void> {
  const outside = new OutsideFiles(env);
  try {
    const request = gather(wire, { payload: { sessionId }, outside });
    await answerAndStore(request, { wire, entry: "hook", env, state });
  } finally {
    outside.close();
  }
}

/**
 * Logs the children that Copilot wrote down only after its last hook had run. It needs to read
 * `sessionsFolder(env)` and to write the state directory, and does what it can: it never throws.
 */
export async function collectLateUsage(state: State, env: Environment): Promise<void> {
  try {
    const sessions = new OutsideFiles(env).list(sessionsFolder(env));
    const awaited = sessions.length > 0 ? awaitedSessions(state) : new Set();
    for (const { name } of awaited.size > 0 ? sessions : []) {
      if (awaited.has(await hashId(name))) await collectSession(name, state, env).catch(() => {});
    }
  } catch {
    // The report that called this names a log that cannot be read.
  }
}
