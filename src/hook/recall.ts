import type { ChildStatus } from "../core/route/spawn.ts";
import type { Recall } from "../harness/wire.ts";
import { hashId, hashOptionalId } from "../store/hash_id.ts";
import { countsOf } from "../store/log/event.ts";
import { isInSession, recentEvents } from "../store/log/recent.ts";
import type { State } from "../store/state.ts";
import { once } from "../system/memo.ts";

const JUST_NOW_BYTES = 128 * 1024;

/** Answers an adapter's questions from the end of the log, so that no adapter reads the log itself. */
export function recallFrom(state: State): Recall {
  const near = once(() => recentEvents(state, JUST_NOW_BYTES));
  const far = once(() => recentEvents(state));
  return async (id, { sessionId, justNow } = {}) => {
    const [hash, sessionHash] = await Promise.all([hashId(id), hashOptionalId(sessionId)]);
    const events = (justNow ? near : far)()(hash).filter((event) =>
      isInSession(event, sessionHash)
    );
    return events[0] && {
      since: Date.parse(events[0].timestamp),
      isAwaitingChild: events.at(-1)!.outcome === "rewrite_emitted",
      status: events.flatMap((event) => event.outcome === "child_ended" && event.child_status || [])
        .reduce<ChildStatus | undefined>(
          (last, status) => status === "launched" ? last ?? status : status,
          undefined,
        ),
      usage: events.filter((event) => event.outcome === "usage").map(countsOf),
    };
  };
}
