import * as z from "zod/mini";
import type { Facts, Spawn } from "../../src/route/spawn.ts";
import type { Environment } from "../../src/state/environment.ts";
import type { OpenFile } from "../../src/state/open_file.ts";
import type { Outside } from "../adapter.ts";
import { withoutNulls } from "../shared/without_nulls.ts";
import { agentDefinition } from "./agent_definition.ts";
import { type AgentFile, searchAgentFiles } from "./agent_search.ts";
import { childTranscriptPath } from "./child_files.ts";
import { managedFolder } from "./folders.ts";
import { callerModel, firstRequestTokens } from "./parent_transcript.ts";
import { configuredModel, gatherSettings, mergeSettings, type SettingsTexts } from "./settings.ts";
import { DEFAULT_AGENT, spawnFacts } from "./spawn_facts.ts";

/** In these modes the API reviews each call as the model wrote it. */
const REVIEWED_MODES = ["auto", "plan"];

function parseCall(payload: Record<string, unknown>) {
  const text = z.optional(z.string());
  return z.object({
    session_id: text,
    transcript_path: text,
    cwd: text,
    agent_id: text,
    permission_mode: text,
    model: text,
    effort: z.optional(z.object({ level: text })),
    tool_use_id: text,
    tool_input: z.object({
      prompt: text,
      description: text,
      subagent_type: text,
      model: text,
      effort: text,
    }),
  }).parse(withoutNulls({ ...payload, tool_input: withoutNulls(payload.tool_input) }));
}

/** A `PreToolUse` event of the Agent tool, with the files that bear on it. */
export interface SpawnEvent {
  kind: "spawn";
  cwd?: string;
  call: ReturnType<typeof parseCall>;
  /** The call's input with every field, in its own order. */
  toolInput: object;
  settings: SettingsTexts;
  agentFiles: AgentFile[];
  transcript?: OpenFile;
  /** The transcript of the agent that makes the call, opened only if the payload names no model. */
  callerTranscript?: OpenFile;
}

/** Reads the files that may define an agent type in a project, strongest first. */
function gatherAgentFiles(
  agentType: string,
  project: string,
  outside: Outside,
): AgentFile[] {
  const managed = managedFolder(Deno.build.os);
  const search = searchAgentFiles(agentType, { env: outside.env, project, managed });
  let step = search.next();
  while (!step.done) {
    const request = step.value;
    step = search.next("read" in request ? outside.text(request.read) : outside.list(request.list));
  }
  return step.value;
}

/** Validates a spawn's payload and loads its files. */
export function gatherSpawn(payload: Record<string, unknown>, outside: Outside): SpawnEvent {
  const call = parseCall(payload);
  const { transcript_path: path, agent_id: agentId, tool_input: input } = call;
  const project = outside.env("CLAUDE_PROJECT_DIR") ?? (call.cwd || Deno.cwd());
  const transcript = path ? outside.open(path) : undefined;
  const openCaller = () =>
    path && agentId ? outside.open(childTranscriptPath(path, agentId)) : transcript;
  return {
    kind: "spawn",
    cwd: call.cwd,
    call,
    toolInput: payload.tool_input as object,
    settings: gatherSettings(outside, project),
    agentFiles: gatherAgentFiles(input.subagent_type || DEFAULT_AGENT, project, outside),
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
  const agentType = named || DEFAULT_AGENT;
  const facts = spawnFacts({ agentType, model: model || undefined, effort }, {
    parent: { model: await parentModel(event, env), effort: call.effort?.level },
    definition: await agentDefinition(agentType, event.agentFiles),
    settings: mergeSettings(event.settings),
    env,
  });
  return {
    task: { prompt, description, agentType: named },
    callId: call.tool_use_id,
    facts: {
      ...facts,
      startTokens: transcript && firstRequestTokens(transcript),
      underReview: REVIEWED_MODES.includes(call.permission_mode ?? ""),
    },
  };
}
