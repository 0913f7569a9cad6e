import * as z from "zod/mini";
import {
  type Delegation,
  type HistoryFormat,
  type Past,
  ProjectFilesCache,
} from "../../src/harness/history.ts";
import { RequestLog, usageOf } from "../../src/harness/history_requests.ts";
import { type Environment, homeDirectory } from "../../src/system/environment.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { entryOf } from "../../src/system/memo.ts";
import { capabilities } from "./capabilities.ts";
import { defaultOffer, sampleModels } from "./wire.ts";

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

const nameOf = ({ providerID, modelID }: z.infer<typeof MODEL>) => `${providerID}/${modelID}`;
const responseIn = (data: unknown) => RESPONSE.safeParse(tryParseJson(String(data))).data;

/** Sorts the responses and calls of any number of databases into sessions. */
class Sessions {
  readonly logs = new Map<string, { log: RequestLog; isChild: boolean }>();
  /** By the child's session. A follow-up, or a fork's copy of the call, starts no new child. */
  readonly calls = new Map<string, Row & z.infer<typeof CALL>>();

  addResponse({ session, isChild, data, ...row }: Row): void {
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

  addCall(row: Row): void {
    const call = CALL.safeParse(tryParseJson(String(row.data))).data;
    if (call) entryOf(this.calls, call.state.metadata.sessionId, () => ({ ...row, ...call }));
  }
}

function delegationOf(
  { state: { input, metadata }, id, time, directory, message }: Row & z.infer<typeof CALL>,
  { log, cache }: { log?: RequestLog; cache: ProjectFilesCache<void> },
): Delegation {
  const project = String(directory);
  const parent = responseIn(message);
  const inherited = parent && nameOf(parent);
  // OpenCode records the model that it chose itself, which only an agent's pin makes another.
  const model = metadata.model ? nameOf(metadata.model) : inherited;
  const { prompt, description, subagent_type: agentType } = input;
  return {
    capabilities,
    time: Number(time),
    project,
    policyFiles: cache.get({ project }, () => {}).policyFiles,
    spawn: {
      task: { prompt, description, agentType },
      callId: String(id),
      facts: model
        ? {
          model: { id: model, origin: model === inherited ? "inherited" : "pinned" },
          offered: defaultOffer({ model, models: sampleModels(model) }),
        }
        : {},
    },
    usage: usageOf(log?.pack()),
  };
}

async function collect(paths: string[], env: Environment): Promise<Past> {
  const sessions = new Sessions();
  const problems = [];
  for (const path of paths) {
    try {
      const { DatabaseSync } = await import("node:sqlite");
      using database = new DatabaseSync(path, { readOnly: true, timeout: 2000 });
      for (const row of database.prepare(RESPONSES).iterate()) sessions.addResponse(row);
      for (const row of database.prepare(CALLS).iterate()) sessions.addCall(row);
    } catch (error) {
      problems.push(`${path}: ${(error as Error).message}`);
    }
  }
  const { logs, calls } = sessions;
  const cache = new ProjectFilesCache<void>(env);
  return {
    delegations: [...calls].map(([id, call]) => delegationOf(call, { ...logs.get(id), cache })),
    threads: [...logs].filter(([id]) => !calls.has(id))
      .map(([, { log, isChild }]) => ({ requests: log.pack(), isChild })),
    problems,
  };
}

function dataFolder(env: Environment): string | undefined {
  const home = homeDirectory(env);
  const data = env("XDG_DATA_HOME") || (home && `${home}/.local/share`);
  return data && `${data}/opencode`;
}

/** OpenCode's history: one SQLite database, in which a child is a session with a parent. */
export const history: HistoryFormat<string> = {
  folders(env) {
    const [folder, name] = [dataFolder(env), env("OPENCODE_DB") || "opencode.db"];
    if (/^([a-z]:)?[\\/]/i.test(name)) return [name];
    return folder ? [`${folder}/${name}`] : [];
  },
  recognises: (head) => head.startsWith("SQLite format 3"),
  // A database is opened on the main thread, and only if there is one.
  read: ({ path }) => path,
  collect,
  levers: { mainModel: (model) => `opencode --model ${model}` },
};
