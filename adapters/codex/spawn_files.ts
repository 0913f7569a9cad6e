import type { Unreadable } from "../../src/core/route/spawn.ts";
import type { Outside } from "../../src/harness/wire.ts";
import { homeDirectory } from "../../src/system/environment.ts";
import type { OpenFile } from "../../src/system/files.ts";
import { resolvePath } from "../../src/system/path.ts";
import { bundledModels } from "./bundled_models.ts";
import { codexHome } from "./capabilities.ts";
import { fetchesCatalog, servesOpenAiModels, withoutLongStrings } from "./config.ts";
import type { Surroundings } from "./facts.ts";
import { type Layer, loadLayers, SettingsReader } from "./layers.ts";
import { type LiveModel, MODELS_CACHE, parseLiveModels } from "./live_models.ts";
import { type ParentTurn, readParentTurn } from "./parent_turn.ts";
import { hasRivalHook } from "./rival_hooks.ts";
import { findRole, type Role } from "./roles.ts";
import type { SpawnCall } from "./spawn_call.ts";

const CATALOG_LIMIT = 32 * 1024 * 1024;
/** A rollout's first line names its provider before the long base instructions. */
const META_BYTES = 4096;
/** A Codex that uses its cache renews it within minutes of a session's start. */
const LEFTOVER_MS = 24 * 60 * 60 * 1000;

interface Catalog {
  file?: OpenFile;
  /** `cache` may be left over from another provider, and `possible` may not be in use. */
  source: "certain" | "possible" | "cache";
}

/** The files around one spawn call. */
export interface SpawnFiles {
  rollout?: OpenFile;
  layers: Layer[];
  role?: Role;
  /** The catalog of each layer that may win, and Codex's cache unless one of them surely does. */
  catalogs: Catalog[];
  rivalHook: boolean;
  unreadable: Unreadable[];
}

function openCatalogs(layers: Layer[], outside: Outside): Catalog[] {
  const home = homeDirectory(outside.env);
  const catalogs: Catalog[] = [];
  for (const { folder, isCertain, config: { model_catalog_json: path } } of layers) {
    if (!path) continue;
    const file = outside.open(resolvePath(folder, path, { home }));
    catalogs.push({ file, source: isCertain ? "certain" : "possible" });
    if (isCertain) return catalogs;
  }
  const file = outside.open(`${codexHome(outside.env)}/${MODELS_CACHE}`);
  return [...catalogs, { file, source: "cache" }];
}

/** Loads the settings, and opens the rollout and the catalog. */
export function gatherSpawnFiles(
  call: SpawnCall,
  { outside, cwd, rolloutPath, toolName }: {
    outside: Outside;
    cwd?: string;
    rolloutPath?: string | null;
    toolName?: string;
  },
): SpawnFiles {
  const rollout = rolloutPath ? outside.open(rolloutPath) : undefined;
  const reader = new SettingsReader(outside);
  const layers = loadLayers(reader, cwd);
  // A fork that names no role keeps its parent's settings.
  const roleName = call.task.agentType ?? (call.isFork ? undefined : "default");
  return {
    rollout,
    layers,
    role: roleName ? findRole(roleName, { layers, reader }) : undefined,
    rivalHook: toolName !== undefined && hasRivalHook(toolName, { layers, reader }),
    unreadable: reader.unreadable,
    catalogs: openCatalogs(layers, outside),
  };
}

/** Reads a field that a rollout or a catalog has near its start. */
function leadingField(file: OpenFile | undefined, name: string): string | undefined {
  return new RegExp(`"${name}": ?"([^"]+)"`).exec(file?.head(META_BYTES) ?? "")?.[1];
}

/** Tells whether a cache dates from before the user went over to an API key. */
function isLeftover(cache: OpenFile, rollout: OpenFile | undefined): boolean {
  const started = Date.parse(leadingField(rollout, "timestamp") ?? "");
  return started - Date.parse(leadingField(cache, "fetched_at") ?? "") > LEFTOVER_MS;
}

function providerOf({ rollout, layers }: SpawnFiles): string {
  return leadingField(rollout, "model_provider") ??
    layers.find(({ config, isCertain }) => isCertain && config.model_provider)?.config
      .model_provider ??
    "openai";
}

/** Lists the models that are in every catalog that may be in force. */
function modelsInForce(files: SpawnFiles, parentModel?: string): LiveModel[] | undefined {
  const [first, ...others] = files.catalogs.flatMap(({ file, source }) => {
    const isInForce = source === "cache"
      ? file && !isLeftover(file, files.rollout) && fetchesCatalog(providerOf(files), files.layers)
      : source === "certain" || undefined;
    if (!file || isInForce === false) return [];
    const models = parseLiveModels(withoutLongStrings(file.bytes(0, CATALOG_LIMIT)), file.path);
    // Where the settings do not say, a catalog may be in force if it lists the parent.
    return isInForce || models.some(({ id }) => id === parentModel) ? [models] : [];
  });
  return first?.filter(({ id }) => others.every((models) => models.some((each) => each.id === id)));
}

/** With no catalog in force, Codex goes by the one built into it. */
function assumedModels(files: SpawnFiles, parentModel = ""): LiveModel[] | undefined {
  const isOpenAi = /^gpt-\d/.test(parentModel) &&
    servesOpenAiModels(providerOf(files), files.layers);
  if (!isOpenAi || files.catalogs.some(({ source }) => source === "certain")) return undefined;
  return bundledModels(parentModel, leadingField(files.rollout, "cli_version"));
}

/** A made-up spawn has no rollout, so its parent is taken to run as a new session would. */
function newTurn(layers: Layer[], model = ""): ParentTurn {
  const effort = layers.find(({ config, isCertain }) => isCertain && config.model_reasoning_effort)
    ?.config.model_reasoning_effort;
  return { context: { model, effort }, rejectedCalls: [] };
}

/** Parses the gathered files. `isBroken` says that the catalog is malformed. */
export function readSurroundings(
  files: SpawnFiles,
  { call, callerModel, isSample }: { call: SpawnCall; callerModel?: string; isSample?: boolean },
): Surroundings & { isBroken?: boolean } {
  const { rollout, layers, role, rivalHook, unreadable } = files;
  const turn = rollout
    ? readParentTurn(rollout, call)
    : isSample
    ? newTurn(layers, callerModel)
    : undefined;
  const known = {
    parentModel: callerModel || turn?.context?.model,
    turn,
    layers,
    role,
    rivalHook,
    unreadable,
  };
  try {
    const models = modelsInForce(files, known.parentModel);
    return models
      ? { ...known, models }
      : { ...known, models: assumedModels(files, known.parentModel), isOfferAssumed: true };
  } catch {
    return { ...known, isBroken: true };
  }
}
