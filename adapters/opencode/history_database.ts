import * as z from "zod/mini";
import type { TranscriptReader } from "../../src/harness/history.ts";
import { RequestLog } from "../../src/harness/history_requests.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { entryOf } from "../../src/system/memo.ts";

// The database also holds the user's credentials. Only these two queries are ever run on it.
const RESPONSES = `
  select m.session_id as session, s.parent_id is not null as isChild, m.time_created as time, m.data
  from message m join session s on s.id = m.session_id
  where m.data like '%"tokens"%' order by m.session_id, m.time_created, m.id`;
const CALLS = `
  select p.id, p.time_created as time, s.directory, m.data as message, json_remove(p.data, '$.state.output') as data
  from part p join message m on m.id = p.message_id join session s on s.id = p.session_id
  where p.data like '%"task"%' and json_valid(p.data) and p.data ->> 'tool' = 'task'
  order by p.time_created, p.id`;

const text = z.optional(z.string());
const count = z._default(z.number().check(z.nonnegative()), 0);
const MODEL = z.object({ providerID: z.string(), modelID: z.string() });
const RESPONSE = z.extend(MODEL, {
  variant: text,
  agent: text,
  time: z.optional(z.object({ created: z.number() })),
  tokens: z.object({
    input: count,
    output: count,
    reasoning: count,
    cache: z.object({ read: count, write: count }),
  }),
});
const CALL = z.object({
  state: z.object({
    input: z.object({ prompt: z.string(), description: text, subagent_type: text }),
    metadata: z.object({ sessionId: z.string(), model: z.optional(MODEL) }),
  }),
});

type Row = Record<string, unknown>;

/** A call of the `task` tool, with its row's other columns. */
export type PastCall = Row & z.infer<typeof CALL>;

/** Spells a model as `provider/model`. */
export const nameOf = ({ providerID, modelID }: z.infer<typeof MODEL>) =>
  `${providerID}/${modelID}`;

/** Validates a stored message, or gives undefined if it is no response. */
export const responseIn = (data: unknown) => RESPONSE.safeParse(tryParseJson(String(data))).data;

/** Sorts the responses and calls of any number of databases into sessions. */
export class Sessions {
  readonly logs = new Map<string, { log: RequestLog; isChild: boolean }>();
  /** By the child's session. A follow-up, or a fork's copy of the call, starts no new child. */
  readonly calls = new Map<string, PastCall>();

  /** Reads one database. Throws if it cannot be opened, or has other tables. */
  async load(path: string): Promise<void> {
    const { DatabaseSync } = await import("node:sqlite");
    const database = new DatabaseSync(path, { readOnly: true, timeout: 2000 });
    try {
      for (const row of database.prepare(RESPONSES).iterate()) this.#addResponse(row);
      for (const row of database.prepare(CALLS).iterate()) this.#addCall(row);
    } finally {
      database.close();
    }
  }

  #addResponse({ session, isChild, data, ...row }: Row): void {
    const response = responseIn(data);
    if (!response) return;
    const { input, output, reasoning, cache } = response.tokens;
    const time = response.time?.created ?? Number(row.time);
    const start = () => ({ log: new RequestLog(), isChild: isChild === 1 });
    entryOf(this.logs, String(session), start).log.add({
      model: nameOf(response),
      input,
      output: output + reasoning,
      cacheRead: cache.read,
      cacheWrite: cache.write,
      // A fork gives its copy of a response a new id, and keeps its time.
    }, { id: String(time), time, isAside: response.agent === "compaction" });
  }

  #addCall(row: Row): void {
    const call = CALL.safeParse(tryParseJson(String(row.data))).data;
    if (call) entryOf(this.calls, call.state.metadata.sessionId, () => ({ ...row, ...call }));
  }
}

/** Only notes a database's path. It is opened later, on the main thread. */
export const reader: TranscriptReader<string> = {
  recognises: (head) => head.startsWith("SQLite format 3"),
  read: ({ path }) => path,
};
