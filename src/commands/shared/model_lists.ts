import { harnessNamed } from "../../../adapters/mod.ts";
import type { HarnessName } from "../../core/catalog/catalog.ts";
import type { Advice } from "../../harness/installer.ts";
import { loadSettings } from "../../store/settings/config_file.ts";
import { discoveredList, SESSION_MODELS_FILE } from "../../store/settings/session_lists.ts";
import type { State } from "../../store/state.ts";
import type { Environment } from "../../system/environment.ts";
import { UnusableFile } from "../../system/files.ts";

/** Writes the command line that hands a harness's list to `models discover`. */
export function discoveryPipe(harness: HarnessName): string {
  const discover = `downshift models discover --harness ${harness}`;
  const command = harnessNamed(harness).modelList?.command;
  return command ? `${command} | ${discover} -` : `${discover} FILE  # one model id on each line`;
}

interface ListSources {
  state: State;
  env: Environment;
}

/** Says how to hand over a harness's list of models. */
export function modelListFix(harness: HarnessName): string {
  if (!harnessNamed(harness).modelList) {
    return "List them, least capable first, in session-models.json in the state directory: " +
      `{"${harness}": ["small-id", "mid-id", "top-id"]}`;
  }
  return `Run: ${discoveryPipe(harness)}`;
}

function hasList(harness: HarnessName, { state, env }: ListSources): boolean {
  try {
    const settings = loadSettings(state, { env });
    return Boolean(
      state.read(SESSION_MODELS_FILE)?.[harness] ??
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
  if (!harnessNamed(harness).modelList?.isNeeded) return advice;
  const message = "Nothing is routed until Downshift knows which models you can use.";
  return [...advice, {
    level: "problem",
    message,
    fix: modelListFix(harness),
    asksForModels: true,
  }];
}
