import { compareVersions } from "../../src/core/catalog/model_id.ts";
import {
  type Delegation,
  type HistoryFormat,
  ProjectFilesCache,
} from "../../src/harness/history.ts";
import { type Environment, homeDirectory } from "../../src/system/environment.ts";
import { baseName, parentPath } from "../../src/system/path.ts";
import { agentDefinition } from "./agents.ts";
import { capabilities } from "./capabilities.ts";
import { DEFAULT_AGENT, spawnFacts } from "./facts.ts";
import { linkChildren, type PastChild } from "./history_children.ts";
import { type Findings, isChildFile, type PastCall, readTranscript } from "./history_transcript.ts";
import { mergeSettings } from "./settings.ts";
import { gatherSpawn, type SpawnEvent } from "./spawn_event.ts";

/** Before this version, the built-in Explore agent ran on Haiku whatever its parent ran on. */
const EXPLORE_INHERITS = [2, 1, 198];

function formerDefault({ input, version }: PastCall): string | undefined {
  if (input.subagent_type !== "Explore" || input.model || !version) return undefined;
  const isOlder = compareVersions(version.split(".").map(Number), EXPLORE_INHERITS) < 0;
  return isOlder ? "haiku" : undefined;
}

async function delegationOf(
  call: PastCall,
  { child, cache }: { child?: PastChild; cache: ProjectFilesCache<SpawnEvent> },
): Promise<Delegation> {
  const { input, parent, cwd, result, startTokens } = call;
  const agentType = child?.isFork ? "fork" : input.subagent_type ?? DEFAULT_AGENT;
  const { files, policyFiles, incomplete } = cache.get(
    { project: cwd, agentType },
    (outside) => gatherSpawn({ cwd, tool_input: { subagent_type: agentType } }, outside),
  );
  const { definition, unreadable } = await agentDefinition(agentType, files.agentFiles);
  const facts = spawnFacts(input, {
    parent: {
      ...parent,
      model: parent.model ? { id: parent.model, origin: "inherited" } : undefined,
    },
    definition,
    unreadable: [...files.unreadable, ...unreadable],
    settings: mergeSettings(files.settings),
    env: cache.env,
  });
  return {
    capabilities,
    time: call.time,
    project: cwd,
    policyFiles,
    spawn: {
      task: { prompt: input.prompt, description: input.description, agentType },
      callId: call.id,
      facts: { ...facts, startTokens, incomplete: incomplete || facts.incomplete },
    },
    resolvedModel: result?.resolvedModel ?? formerDefault(call),
    usage: child?.usage ?? [],
    isTeammate: input.team_name !== undefined || result?.status === "teammate_spawned",
  };
}

/** A resumed or forked session repeats earlier calls. A copy that has the call's result is best. */
function distinctCalls(findings: Findings[]): PastCall[] {
  const calls = new Map<string, PastCall>();
  for (const call of findings.flatMap(({ calls }) => calls)) {
    if (calls.get(call.id)?.hasFailed === undefined) calls.set(call.id, call);
  }
  return [...calls.values()];
}

async function delegationsOf(findings: Findings[], env: Environment): Promise<Delegation[]> {
  // The variable names the project of whichever session this command runs in.
  const cache = new ProjectFilesCache<SpawnEvent>((name) =>
    name === "CLAUDE_PROJECT_DIR" ? undefined : env(name)
  );
  const calls = distinctCalls(findings);
  const links = linkChildren(calls, findings.flatMap(({ children }) => children));
  const delegations = [];
  for (const call of calls) {
    const child = links.get(call.id);
    // A call that was denied or malformed started no child.
    if (child || !call.hasFailed) delegations.push(await delegationOf(call, { child, cache }));
  }
  return delegations;
}

/** Claude Code's history: a transcript for each session, and its children in it, beside it or below. */
export const history: HistoryFormat<Findings> = {
  folders(env) {
    const home = homeDirectory(env);
    const usual = home ? [`${home}/.claude`, `${home}/.config/claude`] : [];
    const named = env("CLAUDE_CONFIG_DIR");
    return (named ? [named] : usual).map((folder) => `${folder}/projects`);
  },

  companions(path) {
    const folder = parentPath(path) ?? ".";
    const beside = [...Deno.readDirSync(folder)].map(({ name }) => name).filter(isChildFile);
    const below = `${baseName(path).replace(/\.jsonl$/i, "")}/subagents`;
    return [below, ...beside].map((name) => `${folder}/${name}`);
  },

  // Its first row may be of any of dozens of kinds.
  recognises: () => true,
  read: readTranscript,
  delegations: delegationsOf,
};
