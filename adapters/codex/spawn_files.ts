import type { Unreadable } from "../../src/core/route/spawn.ts";
import type { Outside } from "../../src/harness/wire.ts";
import { homeDirectory } from "../../src/system/environment.ts";
import type { OpenFile } from "../../src/system/files.ts";
import { codexHome } from "./capabilities.ts";
import { fetchesCatalog, resolvePath, withoutLongStrings } from "./config.ts";
import type { Surroundings } from "./facts.ts";
import { type Layer, loadLayers, SettingsReader } from "./layers.ts";
import { type LiveModel, MODELS_CACHE, parseLiveModels } from "./live_models.ts";
import { readParentTurn } from "./parent_turn.ts";
import { hasRivalHook } from "./rival_hooks.ts";
import { findRole, type Role } from "./roles.ts";
import type { SpawnCall } from "./spawn_call.ts";

const CATALOG_LIMIT = 32 * 1024 * 1024;
/** A rollout's first line names its provider before the long base instructions. */
const META_BYTES = 4096;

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
    const file = outside.open(resolvePath(path, { folder, home }));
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

function providerOf({ rollout, layers }: SpawnFiles): string {
  return /"model_provider": ?"([^"]+)"/.exec(rollout?.head(META_BYTES) ?? "")?.[1] ??
    layers.find(({ config, isCertain }) => isCertain && config.model_provider)?.config
      .model_provider ??
    "openai";
}

/** Lists the models that are in every catalog that may be in force. */
function modelsInForce(files: SpawnFiles, parentModel?: string): LiveModel[] | undefined {
  const [first, ...others] = files.catalogs.flatMap(({ file, source }) => {
    const isInForce = source === "cache"
      ? file && fetchesCatalog(providerOf(files), files.layers)
      : source === "certain" || undefined;
    if (!file || isInForce === false) return [];
    const models = parseLiveModels(withoutLongStrings(file.bytes(0, CATALOG_LIMIT)), file.path);
    // Where the settings do not say, a catalog may be in force if it lists the parent.
    return isInForce || models.some(({ id }) => id === parentModel) ? [models] : [];
  });
  return first?.filter(({ id }) => others.every((models) => models.some((each) => each.id === id)));
}

/** Parses the gathered files. `isBroken` says that the catalog is malformed. */
export function readSurroundings(
  files: SpawnFiles,
  { call, callerModel }: { call: SpawnCall; callerModel?: string },
): Surroundings & { isBroken?: boolean } {
  const { rollout, layers, role, rivalHook, unreadable } = files;
  const turn = rollout && readParentTurn(rollout, call);
  const known = {
    parentModel: callerModel || turn?.context?.model,
    turn,
    layers,
    role,
    rivalHook,
    unreadable,
  };
  try {
    return { ...known, models: modelsInForce(files, known.parentModel) };
  } catch {
    return { ...known, isBroken: true };
  }
}
