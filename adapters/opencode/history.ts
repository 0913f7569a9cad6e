import {
  type Delegation,
  type HistoryFormat,
  type Past,
  ProjectFilesCache,
} from "../../src/harness/history.ts";
import { type RequestLog, usageOf } from "../../src/harness/history_requests.ts";
import { type Environment, homeDirectory } from "../../src/system/environment.ts";
import { capabilities } from "./capabilities.ts";
import { nameOf, type PastCall, reader, responseIn, Sessions } from "./history_database.ts";
import { defaultOffer, sampleModels } from "./wire.ts";

function delegationOf(
  { state: { input, metadata }, id, time, directory, message }: PastCall,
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
      await sessions.load(path);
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
  ...reader,
  collect,
  levers: { mainModel: (model) => `opencode --model ${model}` },
};
