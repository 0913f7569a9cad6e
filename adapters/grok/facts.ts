import * as z from "zod/mini";
import type { Facts } from "../../src/core/route/spawn.ts";
import type { Outside } from "../../src/harness/wire.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { isCustomAgent, namedModel } from "../shared/calls.ts";
import { capabilities, grokHome, SPAWN_TOOL } from "./capabilities.ts";
import { gatherSettings, readSettings, type SettingsFiles } from "./settings.ts";

const LIST_LIMIT = 16 * 1024 * 1024;
/** What Grok has until it has fetched a list. */
const BUILT_IN_MODELS = ["grok-4.6", "grok-4.5"];

/** Reads the arguments of the spawn tool. Throws if they are malformed. */
export function parseSpawnCall(toolInput: unknown) {
  const text = z.nullish(z.string());
  return z.object({
    prompt: z.string(),
    description: text,
    subagent_type: text,
    model: text,
    resume_from: text,
  }).parse(toolInput);
}

/** What a call to the spawn tool asks for. */
export type SpawnCall = ReturnType<typeof parseSpawnCall>;

/** The files around one spawn call. */
export interface SpawnFiles {
  settings: SettingsFiles;
  /** The session's `summary.json`, which names its model. */
  summary?: string;
  /** The tools as the parent was last shown them. */
  tools?: string;
  /** Grok's cache of its service's models, for a spawn that has no session. */
  cache?: string;
}

/** Loads the settings, and what the parent's session folder says of it. */
export function gatherSpawnFiles(
  call: SpawnCall,
  { outside, cwd, folder }: { outside: Outside; cwd?: string; folder?: string },
): SpawnFiles {
  return {
    settings: gatherSettings(outside, { cwd, agentType: call.subagent_type || "general-purpose" }),
    summary: folder && outside.text(`${folder}/summary.json`),
    tools: folder && outside.text(`${folder}/tool_definitions.json`, LIST_LIMIT),
    cache: folder
      ? undefined
      : outside.text(`${grokHome(outside.env)}/models_cache.json`, LIST_LIMIT),
  };
}

/**
 * Lists the models that the spawn tool's description offers. Grok fails a call that names any other,
 * and offers none when children must inherit. Gives undefined if the tool is not described.
 */
function acceptedModels(tools: string | undefined): string[] | undefined {
  const tool = [tryParseJson(tools ?? "")].flat().map((each) => Object(each).function ?? each)
    .find((each) => each?.name === SPAWN_TOOL);
  if (!tool) return undefined;
  if (!tool.parameters?.properties?.model) return [];
  const list = /model slugs.*:((?:\n- .+)+)/.exec(String(tool.description))?.[1];
  return list?.split("\n- ").slice(1);
}

/** Foresees what a session would be offered, for `try` and `doctor`. */
function likelyModels(cache: string | undefined, custom: string[]): string[] {
  const fetched = Object.keys(Object(tryParseJson(cache ?? "")).models ?? {});
  return [...new Set([...fetched.length > 0 ? fetched : BUILT_IN_MODELS, ...custom])];
}

/** Works out what a child would get if nothing were changed, and what it could get. */
export async function spawnFacts(
  call: SpawnCall,
  { files, parentModel, hasList }: { files: SpawnFiles; parentModel?: string; hasList: boolean },
): Promise<Facts> {
  const settings = await readSettings(files.settings);
  const { pin, isAgentDefined, resolve, rivalHook, unreadable } = settings;
  const parent = z.string().safeParse(Object(tryParseJson(files.summary ?? "")).current_model_id)
    .data ?? parentModel;
  const inherited = parent ? { id: parent, origin: "inherited" as const } : undefined;
  const model = namedModel(call.model) ?? (pin ? { id: pin, origin: "pinned" } : inherited);
  const { endpoint } = resolve(model?.id ?? "");
  const names = parentModel
    ? likelyModels(files.cache, settings.customModels)
    : acceptedModels(files.tools);
  return {
    model,
    underPin: "inherited",
    // A resumed child has its history, and Grok keeps it on the model that it had.
    fork: call.resume_from ? "fixed" : undefined,
    isResumed: Boolean(call.resume_from),
    unknownAgent: !isAgentDefined && isCustomAgent(call.subagent_type, capabilities),
    // Code goes to another service only if the user has listed that service's model.
    offered: names?.filter((id) => hasList || resolve(id).endpoint === endpoint)
      .map((id) => ({ id, runs: resolve(id).runs })),
    isOfferAssumed: parentModel !== undefined,
    rivalHook,
    unreadable,
  };
}
