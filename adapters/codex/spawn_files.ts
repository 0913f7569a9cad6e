import { homeDirectory } from "../../src/state/environment.ts";
import type { OpenFile } from "../../src/state/open_file.ts";
import type { Outside } from "../adapter.ts";
import { fetchesCatalog, type Layer, loadLayers, resolvePath } from "./config.ts";
import type { Surroundings } from "./facts.ts";
import { codexHome } from "./home.ts";
import { type LiveModel, MODELS_CACHE, parseLiveModels } from "./live_models.ts";
import { readParentTurn } from "./parent_turn.ts";
import { findRole, type Role } from "./roles.ts";
import type { SpawnCall } from "./spawn_call.ts";
import { withoutLongStrings } from "./without_long_strings.ts";

const CATALOG_LIMIT = 32 * 1024 * 1024;
/** A rollout's first line names its provider before the long base instructions. */
const META_BYTES = 4096;

/** The files around one spawn call. */
export interface SpawnFiles {
  rollout?: OpenFile;
  layers: Layer[];
  role?: Role;
  catalog?: OpenFile;
  /** The catalog is Codex's cache, which may be left over from another provider. */
  isCache?: boolean;
  /** A settings file is malformed. */
  isBroken?: boolean;
}

/** Loads the settings, and opens the rollout and the catalog. */
export function gatherSpawnFiles(
  call: SpawnCall,
  { outside, cwd, rolloutPath }: { outside: Outside; cwd?: string; rolloutPath?: string | null },
): SpawnFiles {
  const rollout = rolloutPath ? outside.open(rolloutPath) : undefined;
  let layers;
  try {
    layers = loadLayers(outside, cwd);
  } catch {
    return { rollout, layers: [], isBroken: true };
  }
  // A fork that names no role keeps its parent's settings.
  const roleName = call.task.agentType ?? (call.isFork ? undefined : "default");
  const home = homeDirectory(outside.env);
  const [named] = layers.flatMap(({ folder, config: { model_catalog_json: path } }) =>
    path ? resolvePath(path, { folder, home }) : []
  );
  return {
    rollout,
    layers,
    role: roleName ? findRole(roleName, { layers, outside }) : undefined,
    catalog: outside.open(named ?? `${codexHome(outside.env)}/${MODELS_CACHE}`),
    isCache: named === undefined,
  };
}

function providerOf({ rollout, layers }: SpawnFiles): string {
  return /"model_provider": ?"([^"]+)"/.exec(rollout?.head(META_BYTES) ?? "")?.[1] ??
    layers.find(({ config }) => config.model_provider)?.config.model_provider ?? "openai";
}

function modelsInForce(files: SpawnFiles, parentModel?: string): LiveModel[] | undefined {
  const { catalog, isCache, layers } = files;
  if (!catalog) return undefined;
  const isInForce = !isCache || fetchesCatalog(providerOf(files), layers);
  if (isInForce === false) return undefined;
  const models = parseLiveModels(withoutLongStrings(catalog.bytes(0, CATALOG_LIMIT)), catalog.path);
  // A provider defined on the command line is taken to serve the cache if it serves the parent.
  return isInForce || models.some(({ id }) => id === parentModel) ? models : undefined;
}

/** Parses the gathered files. `isBroken` says that one of them is malformed. */
export function readSurroundings(
  files: SpawnFiles,
  { call, callerModel }: { call: SpawnCall; callerModel?: string },
): Surroundings & { isBroken?: boolean } {
  const { rollout, layers, role, isBroken } = files;
  const turn = rollout && readParentTurn(rollout, call);
  const known = { parentModel: callerModel || turn?.context?.model, turn, layers, role };
  try {
    return { ...known, isBroken, models: modelsInForce(files, known.parentModel) };
  } catch {
    return { ...known, isBroken: true };
  }
}
