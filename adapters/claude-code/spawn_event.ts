import * as z from "zod/mini";
import type { Facts, Spawn, Unreadable } from "../../src/core/route/spawn.ts";
import type { Outside } from "../../src/harness/wire.ts";
import type { Environment } from "../../src/system/environment.ts";
import type { OpenFile } from "../../src/system/files.ts";
import { withoutNulls } from "../../src/system/json.ts";
import { type AgentFile, runSearch, type Search } from "../shared/agent_files.ts";
import { agentDefinition, searchAgentFiles } from "./agents.ts";
import { childTranscriptPath } from "./children.ts";
import { DEFAULT_AGENT, spawnFacts } from "./facts.ts";
import { findProject, managedFolder } from "./folders.ts";
import { callerModel, firstRequestTokens } from "./live_transcript.ts";
import { findPlugins } from "./plugins.ts";
import { hasRivalHook, pluginHooks } from "./rival_hooks.ts";
import { configuredModel, isOn, type Level, mergeSettings, readSettings } from "./settings.ts";

/** In these modes the API reviews each call as the model wrote it. */
const REVIEWED_MODES = ["auto", "plan"];

function parseCall(payload: Record<string, unknown>) {
  const text = z.optional(z.string());
  return z.object({
    session_id: text,
    transcript_path: text,
    cwd: text,
    agent_id: text,
    agent_type: text,
    // Only a sample sets this.
    is_sample: z.optional(z.boolean()),
    permission_mode: text,
    model: text,
    effort: z.optional(z.object({ level: text })),
    tool_use_id: text,
    tool_input: z.object({
      prompt: text,
      description: text,
      subagent_type: text,
      name: text,
      team_name: text,
      model: text,
      effort: text,
    }),
  }).parse(withoutNulls({ ...payload, tool_input: withoutNulls(payload.tool_input) }));
}

type Call = ReturnType<typeof parseCall>;

/** What the settings, agents and plugins around a call hold. */
interface Configuration {
  roots: string[];
  settings: Level[];
  agentFiles: AgentFile[];
  /** The files of the agent that makes the call, which may have hooks of its own. */
  callerFiles: AgentFile[];
  /** The `hooks` tables of the settings and the plugins. */
  hooks: unknown[];
  unreadable: Unreadable[];
}

/** A `PreToolUse` event of the Agent tool, with the files that bear on it. */
export interface SpawnEvent extends Configuration {
  kind: "spawn";
  cwd?: string;
  call: Call;
  /** The call's input with every field, in its own order. */
  toolInput: object;
  transcript?: OpenFile;
  /** The transcript of the agent that makes the call, opened only if the payload names no model. */
  callerTranscript?: OpenFile;
}

function* readConfiguration(call: Call, env: Environment): Search<Configuration> {
  const unreadable: Unreadable[] = [];
  const project = yield* findProject(env("CLAUDE_PROJECT_DIR") ?? (call.cwd || Deno.cwd()));
  const settings = yield* readSettings(project, { env, unreadable });
  const managed = managedFolder(Deno.build.os);
  const places = {
    env,
    project,
    managed,
    unreadable,
    settings: settings.map(({ values }) => values),
  };
  const plugins = yield* findPlugins(places);
  // A real spawn would go to our plugin's module, which runs after every hook.
  const skipsHooks = call.is_sample && plugins.some(({ name }) => name === "downshift");
  const isManagedOnly = settings.some(({ source, values }) =>
    source !== "personal" && values.allowManagedHooksOnly === true
  );
  const running = settings.filter(({ source }) => !isManagedOnly || source !== "personal");
  return {
    roots: [project.folder, ...project.checkouts],
    settings,
    agentFiles: yield* searchAgentFiles(call.tool_input.subagent_type || DEFAULT_AGENT, places),
    callerFiles: call.agent_type ? yield* searchAgentFiles(call.agent_type, places) : [],
    hooks: skipsHooks
      ? []
      : [...running.map(({ values }) => values.hooks), ...yield* pluginHooks(plugins, unreadable)],
    unreadable,
  };
}

/** Validates a spawn's payload and loads its files. */
export function gatherSpawn(payload: Record<string, unknown>, outside: Outside): SpawnEvent {
  const call = parseCall(payload);
  const { transcript_path: path, agent_id: agentId } = call;
  const transcript = path ? outside.open(path) : undefined;
  const openCaller = () =>
    path && agentId ? outside.open(childTranscriptPath(path, agentId)) : transcript;
  return {
    kind: "spawn",
    cwd: call.cwd,
    call,
    toolInput: payload.tool_input as object,
    ...runSearch(readConfiguration(call, outside.env), outside),
    transcript,
    callerTranscript: call.model ? undefined : openCaller(),
  };
}

async function parentModel(event: SpawnEvent, env: Environment): Promise<Facts["model"]> {
  const { call, callerTranscript, settings } = event;
  const known = call.model ||
    (callerTranscript && await callerModel(callerTranscript, call.tool_use_id));
  if (known) return { id: known, origin: "inherited" };
  // The settings say nothing about the model of a caller that is itself a child.
  const guess = !call.agent_id && configuredModel(settings, { env, mode: call.permission_mode });
  return guess ? { id: guess, origin: "guess" } : undefined;
}

/** Works out the task and the facts of a gathered spawn. */
export async function interpretSpawn(event: SpawnEvent, env: Environment): Promise<Spawn> {
  const { call, transcript } = event;
  const { prompt, description, subagent_type: named, model, effort } = call.tool_input;
  const { definition, unreadable } = await agentDefinition(
    named || DEFAULT_AGENT,
    event.agentFiles,
  );
  const caller = await agentDefinition(call.agent_type ?? DEFAULT_AGENT, event.callerFiles);
  const facts = spawnFacts({ model: model || undefined, effort }, {
    parent: { model: await parentModel(event, env), effort: call.effort?.level },
    definition,
    unreadable: [...event.unreadable, ...unreadable],
    settings: mergeSettings(event.settings),
    env,
  });
  return {
    task: { prompt, description, agentType: named && (definition?.builtIn ?? named) },
    callId: call.tool_use_id,
    facts: {
      ...facts,
      // With teams on, the payload does not say whether a named agent will be a teammate.
      isTeammate: Boolean(
        call.tool_input.team_name ||
          (call.tool_input.name && isOn(env, "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS")),
      ),
      startTokens: transcript && firstRequestTokens(transcript),
      underReview: REVIEWED_MODES.includes(call.permission_mode ?? ""),
      rivalHook: [...event.hooks, ...caller.definition?.hooks ?? []].some(hasRivalHook),
    },
  };
}
