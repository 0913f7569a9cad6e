import type { Capabilities } from "../../adapters/adapter.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { type ModelLookup, modelLookup } from "../catalog/model.ts";
import { loadCatalog } from "../config/catalog_file.ts";
import { loadSettings } from "../config/load_settings.ts";
import { loadPolicy } from "../config/policy_file.ts";
import type { PolicyFile } from "../config/policy_paths.ts";
import { storedQuota } from "../config/quota_file.ts";
import { discoveredList, readSessionModels, writtenList } from "../config/session_lists.ts";
import type { Settings } from "../config/settings.ts";
import type { RouteContext } from "../route/context.ts";
import type { Environment } from "../state/environment.ts";
import type { State } from "../state/state.ts";
import { loadTuning, type Tuning } from "./load_tuning.ts";

/** A route context that carries all of the user's settings. */
export interface LoadedContext extends RouteContext {
  settings: Settings;
  /** Reads the files of the shadow paths when first called, so that only a spawn pays for them. */
  tuning?(): Tuning;
}

/** Options for {@linkcode loadContext}. */
export interface ContextSources {
  capabilities: Capabilities;
  env: Environment;
  sessionId?: string;
  /** The project's, nearest first. */
  policyFiles?: PolicyFile[];
}

let lastLookUp: { catalog: Catalog; harness: string; lookUp: ModelLookup } | undefined;

/** The resident asks for the same lookup on every spawn, unless the user overrides the catalog. */
function lookUpIn(catalog: Catalog, harness: string): ModelLookup {
  if (lastLookUp?.catalog !== catalog || lastLookUp.harness !== harness) {
    lastLookUp = { catalog, harness, lookUp: modelLookup(catalog, harness) };
  }
  return lastLookUp.lookUp;
}

/**
 * Loads what the state directory says about routing in one harness, for a spawn outside the control
 * group. Throws `UnusableFile` for a broken settings file, catalog or model list.
 */
export function loadContext(
  state: State,
  { capabilities, env, sessionId, policyFiles = [] }: ContextSources,
): LoadedContext {
  const now = Date.now();
  const { harness, abilities, callsNameModel } = capabilities;
  const { policy, unreadable } = loadPolicy(state, policyFiles);
  const defaults = callsNameModel ? { namedModel: "small-only" as const } : {};
  const settings = loadSettings(state, { env, policy, defaults });
  const lists = readSessionModels(state);
  let tuning: Tuning | undefined;
  return {
    tuning: () => tuning ??= loadTuning(state, settings),
    lookUp: lookUpIn(loadCatalog(state), harness),
    abilities,
    settings: lists?.explicit_upshift ? { ...settings, explicitUpshift: true } : settings,
    now,
    lot: 1,
    session: writtenList(lists, { harness, sessionId }) ??
      discoveredList(state, { harness, settings, now }),
    quota: storedQuota(state, harness),
    policy,
    unreadable,
  };
}
