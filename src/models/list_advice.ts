import type { Advice } from "../../adapters/installer.ts";
import type { HarnessName } from "../catalog/harness_name.ts";
import { readDiscovered, readSessionModels } from "../config/session_lists.ts";
import { UnusableFile } from "../state/open_file.ts";
import type { State } from "../state/state.ts";
import { discoveryPipe, MODEL_SOURCES } from "./sources.ts";

/** Says how to hand over a harness's list of models, and how to keep it from expiring. */
export function modelListFix(harness: HarnessName): string {
  if (!MODEL_SOURCES[harness]) {
    return "List them, least capable first, in session-models.json in the state directory: " +
      `{"${harness}": ["small-id", "mid-id", "top-id"]}`;
  }
  return `Run: ${discoveryPipe(harness)}\n` +
    "The list lasts a day; to keep it, run: downshift config set discovery_ttl 0";
}

function hasList(harness: HarnessName, state: State): boolean {
  try {
    return Boolean(
      readSessionModels(state)?.[harness] ?? readDiscovered(state)?.harnesses[harness],
    );
  } catch (error) {
    if (error instanceof UnusableFile) return false;
    throw error;
  }
}

/** Adds a request for the harness's models where one is needed, and drops any that has been met. */
export function withListAdvice(
  advice: Advice[],
  { harness, state }: { harness: HarnessName; state: State },
): Advice[] {
  if (hasList(harness, state)) return advice.filter(({ asksForModels }) => !asksForModels);
  if (!MODEL_SOURCES[harness]?.isNeeded) return advice;
  const message = "Nothing is routed until Downshift knows which models you can use.";
  return [...advice, {
    level: "problem",
    message,
    fix: modelListFix(harness),
    asksForModels: true,
  }];
}
