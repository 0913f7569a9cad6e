import type { Harness } from "../harness/harness.ts";
import { OutsideFiles } from "../harness/outside_files.ts";
import { hashId } from "../store/hash_id.ts";
import { isDecision } from "../store/log/event.ts";
import { recentEvents } from "../store/log/recent.ts";
import { answerAndStore, type Runner } from "./answer.ts";
import { gather } from "./gather.ts";

/** A call that was denied never gets a child, so it is waited for only this long. */
const PATIENCE_MS = 30 * 24 * 60 * 60_000;

/** Lists the hashes of the sessions with a decision whose child has not been read yet. */
function awaitedSessions({ state, wire }: Runner): Set<string | undefined> {
  const events = recentEvents(state)(`"harness":"${wire.capabilities.harness}"`);
  const read = new Set(events.flatMap((event) => "agent_hash" in event ? event.tool_use_hash : []));
  const awaited = events.filter((event) =>
    isDecision(event) && !read.has(event.tool_use_hash) &&
    Date.now() - Date.parse(event.timestamp) < PATIENCE_MS
  );
  return new Set(awaited.map(({ session_id }) => session_id));
}

/** Logs the children that a harness wrote down only after its last hook had run. It never throws. */
export async function collectLateReports(
  { folder, payload }: NonNullable<Harness["lateReports"]>,
  runner: Runner,
): Promise<void> {
  async function collect(sessionId: string): Promise<void> {
    const outside = new OutsideFiles(runner.env);
    try {
      await answerAndStore(gather(runner.wire, { payload: payload(sessionId), outside }), runner);
    } finally {
      outside.close();
    }
  }
  try {
    const awaited = awaitedSessions(runner);
    for (
      const { name } of awaited.size > 0
        ? new OutsideFiles(runner.env).list(folder(runner.env))
        : []
    ) {
      if (awaited.has(await hashId(name))) await collect(name).catch(() => {});
    }
  } catch {
    // The report that called this names a log that cannot be read.
  }
}
