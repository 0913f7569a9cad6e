import type { DecisionContext } from "../core/decide.ts";
import { type Catalog, SHIPPED_CATALOG } from "../core/catalog/catalog.ts";
import { type ModelLookup, modelLookup } from "../core/catalog/model.ts";
import type { Policy } from "../core/route/policy.ts";
import type { Capabilities } from "../harness/wire.ts";
import { loadTuning } from "../store/learned/tuning_files.ts";
import { loadCatalog } from "../store/settings/catalog_file.ts";
import { loadSettings } from "../store/settings/config_file.ts";
import { loadPolicy } from "../store/settings/policy_file.ts";
import type { PolicyFile } from "../store/settings/policy_paths.ts";
import { storedQuota } from "../store/settings/quota_file.ts";
import {
  discoveredList,
  SESSION_MODELS_FILE,
  writtenList,
} from "../store/settings/session_lists.ts";
import type { Settings } from "../store/settings/settings.ts";
import type { State } from "../store/state.ts";
import type { Environment } from "../system/environment.ts";
import { UnusableFile } from "../system/files.ts";
import { once } from "../system/memo.ts";

/** A route context that carries all of the user's settings. */
export interface LoadedContext extends DecisionContext {
  settings: Settings;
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

/** Else a row in the user's catalog could pass a small model off as one that meets a floor. */
function withShippedTiers(lookUp: ModelLookup, harness: string): ModelLookup {
  const shipped = modelLookup(SHIPPED_CATALOG, harness);
  return (id) => ({ ...lookUp(id), tier: shipped(id).tier ?? lookUp(id).tier });
}

type Preferences = Pick<LoadedContext, "tuning" | "lookUp" | "settings" | "session" | "quota">;

function loadPreferences(
  state: State,
  { capabilities, env, sessionId, policy, now }: ContextSources & { policy?: Policy; now: number },
): Preferences {
  const { harness, callsNameModel } = capabilities;
  const defaults = callsNameModel ? { namedModel: "small-only" as const } : {};
  const settings = loadSettings(state, { env, policy, defaults });
  const lists = state.read(SESSION_MODELS_FILE);
  const catalog = loadCatalog(state);
  const lookUp = lookUpIn(catalog, harness);
  const keepsTiers = policy?.managed && catalog !== SHIPPED_CATALOG;
  return {
    tuning: once(() => loadTuning(state, settings)),
    lookUp: keepsTiers ? withShippedTiers(lookUp, harness) : lookUp,
    settings: lists?.explicit_upshift ? { ...settings, explicitUpshift: true } : settings,
    session: writtenList(lists, { harness, sessionId }) ??
      discoveredList(state, { harness, settings, now }),
    quota: storedQuota(state, harness),
  };
}

/**
 * Loads what the state directory says about routing in one harness, for a spawn outside the control
 * group. Throws `UnusableFile` for a broken settings file, catalog or model list. Under an
 * organisation's policy such a file holds spawns instead, so that its floors still raise them.
 */
export function loadContext(state: State, sources: ContextSources): LoadedContext {
  const { capabilities: { harness, abilities, defaultAgent }, env, policyFiles = [] } = sources;
  const { policy, unreadable } = loadPolicy(state, policyFiles, { env });
  const context = { abilities, now: Date.now(), draw: 1, policy, defaultAgent, unreadable };
  try {
    return { ...context, ...loadPreferences(state, { ...sources, ...context }) };
  } catch (error) {
    if (!policy?.managed || !(error instanceof UnusableFile)) throw error;
    unreadable.push({ kind: "settings", message: error.message });
    // The broken file may be what says to keep old logs.
    const settings = { ...loadSettings(state, { env, policy, skipsFile: true }), logMaxMb: 0 };
    return { ...context, settings, lookUp: lookUpIn(SHIPPED_CATALOG, harness) };
  }
}
