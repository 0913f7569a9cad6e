import {
  byTime,
  type Delegation,
  type HistoryFormat,
  type Past,
  ProjectFilesCache,
} from "../../src/harness/history.ts";
import { usageOf } from "../../src/harness/history_requests.ts";
import { type Environment, homeDirectory } from "../../src/system/environment.ts";
import { capabilities, codexHome } from "./capabilities.ts";
import { spawnFacts } from "./facts.ts";
import { type PastCall, type PastThread, reader } from "./history_rollout.ts";
import { gatherSpawnFiles, readSurroundings } from "./spawn_files.ts";

type Cache = ProjectFilesCache<ReturnType<typeof readSurroundings>>;

function delegationOf(
  { id, time, call, turn, resolvedModel }: PastCall,
  { parent, child, cache }: { parent: PastThread; child?: PastThread; cache: Cache },
): Delegation {
  const { cwd, provider, path: rolloutPath } = parent;
  const callerModel = turn.context?.model;
  const { files, policyFiles, incomplete } = cache.get(
    { project: cwd, provider, callerModel, role: call.task.agentType, isFork: call.isFork },
    (outside) =>
      readSurroundings(gatherSpawnFiles(call, { outside, cwd, rolloutPath }), {
        call,
        callerModel,
      }),
  );
  const facts = spawnFacts(call, { ...files, parentModel: callerModel, turn });
  return {
    capabilities,
    time,
    project: cwd,
    policyFiles,
    spawn: {
      task: call.task,
      callId: id,
      facts: { ...facts, incomplete: incomplete || files.isBroken },
    },
    resolvedModel: child?.model ?? resolvedModel,
    usage: usageOf(child?.requests),
    followsDefault: facts.model?.origin === "inherited" && !call.isFork,
  };
}

/** A fork repeats its parent's calls under a later time, so the earliest copy is the real one. */
function originalCalls(threads: PastThread[]): (PastCall & { parent: PastThread })[] {
  const calls = new Map<string, PastCall & { parent: PastThread }>();
  const copies = threads.flatMap((parent) => parent.calls.map((call) => ({ ...call, parent })));
  for (const copy of copies.sort(byTime)) {
    const key = JSON.stringify([copy.id, copy.call.task]);
    const known = calls.get(key);
    if (!known) calls.set(key, copy);
    else known.child ??= copy.child;
  }
  return [...calls.values()];
}

function collect(threads: PastThread[], env: Environment): Past {
  // Of several copies of one rollout, the fullest comes last and counts.
  const byName = new Map(
    threads.toSorted((a, b) => a.requests.numbers.length - b.requests.numbers.length)
      .flatMap((thread) => thread.names.map((name) => [name, thread] as const)),
  );
  const cache: Cache = new ProjectFilesCache(env);
  const calls = originalCalls(threads).filter(({ hasFailed }) => !hasFailed);
  const claimed = new Set(calls.map(({ child }) => child));
  return {
    delegations: calls.map((call) =>
      delegationOf(call, { parent: call.parent, child: byName.get(call.child ?? ""), cache })
    ),
    threads: threads.filter(({ names }) => !names.some((name) => claimed.has(name))),
  };
}

/** Codex's history: a rollout for each thread, be it a parent or a child. */
export const history: HistoryFormat<PastThread> = {
  folders: (env) =>
    env("CODEX_HOME") || homeDirectory(env)
      ? ["sessions", "archived_sessions"].map((name) => `${codexHome(env)}/${name}`)
      : [],

  ...reader,
  collect,
  levers: {
    mainModel: (model) => `model = "${model}" in config.toml`,
    childModel: (model) => `agents.default_subagent_model = "${model}" in config.toml`,
    compaction: { usualWindow: (modelWindow = 272_000) => 0.9 * modelWindow, margin: 0 },
  },
};
