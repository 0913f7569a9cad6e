import { type HistoryFormat, type Past, ProjectFilesCache } from "../../src/harness/history.ts";
import { type Environment, homeDirectory } from "../../src/system/environment.ts";
import { capabilities, sessionsFolder } from "./capabilities.ts";
import { gatherSpawnFiles, spawnFacts, type SpawnFiles } from "./facts.ts";
import { type PastSession, reader } from "./history_session.ts";

async function collect(sessions: PastSession[], env: Environment): Promise<Past> {
  const cache = new ProjectFilesCache<SpawnFiles>(env);
  const past: Past = { delegations: [], threads: sessions.map(({ requests }) => ({ requests })) };
  const seen = new Set<string>();
  for (const { cwd, children } of sessions) {
    for (const { agentId, call, caller, startedAt, model, usage } of children) {
      // A forked session repeats its parent's children.
      if (seen.has(agentId)) continue;
      seen.add(agentId);
      const agentType = call.agent_type ?? undefined;
      const { files, policyFiles, incomplete } = cache.get(
        { project: cwd, agentType },
        (outside) => gatherSpawnFiles(call, { outside, cwd }),
      );
      const facts = await spawnFacts(call, { ...files, env, caller });
      past.delegations.push({
        capabilities,
        time: startedAt || undefined,
        project: cwd,
        policyFiles,
        spawn: {
          task: { prompt: call.prompt, description: call.description ?? undefined, agentType },
          facts: { ...facts, incomplete: incomplete || facts.incomplete },
        },
        resolvedModel: model,
        usage,
      });
    }
  }
  return past;
}

/** Copilot CLI's history: a file of events for each session, with its children among them. */
export const history: HistoryFormat<PastSession> = {
  folders: (env) => env("COPILOT_HOME") || homeDirectory(env) ? [sessionsFolder(env)] : [],
  ...reader,
  collect,
  levers: { mainModel: (model) => `/model ${model}` },
};
