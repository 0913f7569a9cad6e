import type { Advice } from "../../adapters/installer.ts";
import type { HarnessName } from "../catalog/harness_name.ts";
import { loadSettings } from "../config/load_settings.ts";
import { discoveredList, readSessionModels } from "../config/session_lists.ts";
import type { Environment } from "../state/environment.ts";
import { UnusableFile } from "../state/open_file.ts";
import type { State } from "../state/state.ts";
import { discoveryPipe, MODEL_SOURCES } from "./sources.ts";

interface ListSources {
  state: State;
  env: Environment;
}

/** Says how to hand over a harness's list of models. */
export function modelListFix(harness: HarnessName): string {
  if (!MODEL_SOURCES[harness]) {
    return "List them, least capable first, in session-models.json in the state directory: " +
      `{"${harness}": ["small-id", "mid-id", "top-id"]}`;
  }
  return `Run: ${discoveryPipe(harness)}`;
}

function hasList(harness: HarnessName, { state, env }: ListSources): boolean {
  try {
    const settings = loadSettings(state, { env });
    return Boolean(
      readSessionModels(state)?.[harness] ??
        discoveredList(state, { harness, settings, now: Date.now() }),
    );
  } catch (error) {
    if (error instanceof UnusableFile) return false;
    throw error;
  }
}

/** Adds a request for the harness's models where one is needed, and drops any that has been met. */
export function withListAdvice(
  advice: Advice[],
  { harness, ...sources }: ListSources & { harness: HarnessName },
): Advice[] {
  if (hasList(harness, sources)) return advice.filter(({ asksForModels }) => !asksForModels);
  if (!MODEL_SOURCES[harness]?.isNeeded) return advice;
  const message = "Nothing is routed until Downshift knows which models you can use.";
  return [...advice, {
    level: "problem",
    message,
    fix: modelListFix(harness),
    asksForModels: true,
  }];
}
