import { compareVersions } from "../../src/core/catalog/model_id.ts";
import {
  type Delegation,
  type HistoryFormat,
  type Past,
  ProjectFilesCache,
} from "../../src/harness/history.ts";
import { timesOf, usageOf } from "../../src/harness/history_requests.ts";
import { Transcript } from "../../src/harness/transcript.ts";
import { type Environment, homeDirectory } from "../../src/system/environment.ts";
import { entryOf } from "../../src/system/memo.ts";
import { baseName, parentPath } from "../../src/system/path.ts";
import { agentDefinition } from "./agents.ts";
import { aliasOf } from "./aliases.ts";
import { capabilities, USUAL_WINDOW } from "./capabilities.ts";
import { DEFAULT_AGENT, spawnFacts } from "./facts.ts";
import { byId, linkChildren, metaOf, type PastChild, sessionPathOf } from "./history_children.ts";
import { type Findings, isChildFile, type PastCall, reader } from "./history_transcript.ts";
import { mergeSettings } from "./settings.ts";
import { gatherSpawn, type SpawnEvent } from "./spawn_event.ts";

/** Before this version, the built-in Explore agent ran on Haiku whatever its parent ran on. */
const EXPLORE_INHERITS = [2, 1, 198];

/** The ids of children that Claude Code starts for itself. */
const CHORE = /^a(?:compact|side_question|prompt_suggestion)-/;

function formerDefault({ input, version }: PastCall): string | undefined {
  if (input.subagent_type !== "Explore" || input.model || !version) return undefined;
  const isOlder = compareVersions(version.split(".").map(Number), EXPLORE_INHERITS) < 0;
  return isOlder ? "haiku" : undefined;
}

async function surroundingsOf(files: SpawnEvent, agentType: string) {
  const { definition, unreadable } = await agentDefinition(agentType, files.agentFiles);
  const settings = mergeSettings(files.settings);
  return { definition, settings, unreadable: [...files.unreadable, ...unreadable] };
}

async function delegationOf(
  call: PastCall,
  { child, cache }: {
    child?: PastChild;
    cache: ProjectFilesCache<ReturnType<typeof surroundingsOf>>;
  },
): Promise<Delegation> {
  const { input, parent, cwd, result, startTokens } = call;
  const agentType = child?.isFork ? "fork" : input.subagent_type ?? DEFAULT_AGENT;
  const { files, policyFiles, incomplete } = cache.get(
    { project: cwd, agentType },
    (outside) =>
      surroundingsOf(
        gatherSpawn({ cwd, tool_input: { subagent_type: agentType } }, outside),
        agentType,
      ),
  );
  const { definition, unreadable, settings } = await files;
  const facts = spawnFacts(input, {
    parent: {
      ...parent,
      model: parent.model ? { id: parent.model, origin: "inherited" } : undefined,
    },
    definition,
    unreadable,
    settings,
    env: cache.env,
  });
  const isTeammate = child?.isTeammate || input.team_name !== undefined ||
    result?.status === "teammate_spawned";
  return {
    capabilities,
    time: call.time,
    session: call.path,
    endedAt: child && timesOf(child.requests).at(-1),
    project: cwd,
    policyFiles,
    spawn: {
      task: { prompt: input.prompt, description: input.description, agentType },
      callId: call.id,
      facts: { ...facts, isTeammate, startTokens, incomplete: incomplete || facts.incomplete },
    },
    resolvedModel: result?.resolvedModel ?? formerDefault(call),
    usage: usageOf(child?.requests),
    // Explore, Plan and any other agent that says `inherit` pass the variable by.
    followsDefault: facts.model?.origin === "inherited" && !facts.fork && !definition?.model,
  };
}

/** A resumed or forked session repeats earlier calls. A copy that has the call's result is best. */
function distinctCalls(findings: Findings[]): PastCall[] {
  const calls = new Map<string, PastCall>();
  for (const call of findings.flatMap(({ calls }) => calls)) {
    // Other providers than Anthropic may number their calls from one in each session.
    const key = call.id.startsWith("toolu_") ? call.id : `${call.id} ${call.time} ${call.prompt}`;
    if (calls.get(key)?.hasFailed === undefined) calls.set(key, call);
  }
  return [...calls.values()];
}

/** A workflow's agent and a forked skill have no call in any transcript. Their meta file stands in. */
function callBehind(child: PastChild, sessions: Map<string, Findings>): PastCall | undefined {
  const { id, path = "", time, prompt, cwd, requests } = child;
  const { agentType, description, model, modelNotNamed } = metaOf(child) ?? {};
  if (!agentType || !prompt || CHORE.test(id)) return undefined;
  const session = sessions.get(sessionPathOf(child));
  // The session may have used several models. A child on none of them was given its own.
  const parents = session?.requests?.models ?? [];
  const [own] = requests.models;
  const parent = parents.includes(own ?? "") ? own : parents[0] ?? own;
  const input = {
    prompt,
    description,
    subagent_type: agentType,
    model: modelNotNamed ? undefined : model,
    isInWorkflow: /[\\/]subagents[\\/]workflows[\\/]/.test(path),
  };
  return { id, time, prompt, input, cwd, parent: { model: modelNotNamed && model || parent } };
}

async function collect(findings: Findings[], env: Environment): Promise<Past> {
  // The variable names the project of whichever session this command runs in.
  const cache = new ProjectFilesCache<ReturnType<typeof surroundingsOf>>((name) =>
    name === "CLAUDE_PROJECT_DIR" ? undefined : env(name)
  );
  const calls = distinctCalls(findings);
  const children = byId(findings.flatMap(({ children }) => children));
  const links = linkChildren(calls, children);
  const threads = findings.flatMap(({ requests }) => requests ? { requests } : []);
  const past: Past = { delegations: [], threads };
  for (const call of calls) {
    const child = links.get(call);
    if (child) children.delete(child.id);
    // A call that was denied or malformed started no child.
    if (child || !call.hasFailed) past.delegations.push(await delegationOf(call, { child, cache }));
  }
  const sessions = new Map(findings.map((one) => [one.path, one]));
  for (const child of children.values()) {
    const call = callBehind(child, sessions);
    if (call) past.delegations.push(await delegationOf(call, { child, cache }));
    else past.threads.push({ requests: child.requests, isChild: true });
  }
  return past;
}

function sessionOf(path: string): string | undefined {
  try {
    return /"sessionId": ?"([^"]+)"/.exec(new Transcript(path).head())?.[1];
  } catch {
    // Reading it again reports the cause.
    return undefined;
  }
}

const childrenByFolder = new Map<string, Map<string | undefined, string[]>>();

/** Older versions put the children of all of a project's sessions in one folder. */
function childrenBeside(folder: string, session: string): string[] {
  const bySession = entryOf(childrenByFolder, folder, () => {
    const names = Array.from(Deno.readDirSync(folder), ({ name }) => name).filter(isChildFile);
    return Map.groupBy(names, (name) => sessionOf(`${folder}/${name}`));
  });
  return [session, undefined].flatMap((id) => bySession.get(id) ?? []);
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
    const session = baseName(path).replace(/\.jsonl$/i, "");
    return [`${session}/subagents`, ...childrenBeside(folder, session)].map((name) =>
      `${folder}/${name}`
    );
  },

  ...reader,
  collect,
  levers: {
    mainModel: (model) => `/model ${aliasOf(model) ?? model}`,
    childModel: (model) => `export CLAUDE_CODE_SUBAGENT_MODEL=${aliasOf(model) ?? model}`,
    compaction: { usualWindow: () => USUAL_WINDOW, margin: 33_000, idleAbove: 200_000 },
  },
};
