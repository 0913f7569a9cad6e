import {
  byTime,
  type Delegation,
  type HistoryFormat,
  ProjectFilesCache,
  tokenTotal,
} from "../../src/harness/history.ts";
import { type Environment, homeDirectory } from "../../src/system/environment.ts";
import { capabilities, codexHome } from "./capabilities.ts";
import { spawnFacts } from "./facts.ts";
import { type PastCall, type PastThread, readRollout } from "./history_rollout.ts";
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
    usage: child?.usage ?? [],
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

function delegationsOf(threads: PastThread[], env: Environment): Delegation[] {
  // Of several copies of one rollout, the fullest comes last and counts.
  const byName = new Map(
    threads.toSorted((a, b) => tokenTotal(a.usage) - tokenTotal(b.usage))
      .flatMap((thread) => thread.names.map((name) => [name, thread] as const)),
  );
  const cache: Cache = new ProjectFilesCache(env);
  return originalCalls(threads).filter(({ hasFailed }) => !hasFailed).map((call) =>
    delegationOf(call, { parent: call.parent, child: byName.get(call.child ?? ""), cache })
  );
}

/** Codex's history: a rollout for each thread, be it a parent or a child. */
export const history: HistoryFormat<PastThread> = {
  folders: (env) =>
    env("CODEX_HOME") || homeDirectory(env)
      ? ["sessions", "archived_sessions"].map((name) => `${codexHome(env)}/${name}`)
      : [],

  recognises: (head) => head.includes('"session_meta"'),
  read: readRollout,
  delegations: delegationsOf,
};
