import { type Environment, homeDirectory } from "../system/environment.ts";
import type { Grants } from "../system/seal.ts";

/** The state files that a variable may move out of the state directory. */
export const MOVABLE_FILES = {
  "events.jsonl": "DOWNSHIFT_EVENT_LOG",
  "session-models.json": "DOWNSHIFT_SESSION_MODELS",
  "discovered.json": "DOWNSHIFT_DISCOVERED",
  "cursor-native.json": "DOWNSHIFT_CURSOR_NATIVE_FILE",
  "shadow-weights.json": "DOWNSHIFT_SHADOW_WEIGHTS",
} as const;

/** Where Downshift keeps its state. */
export interface Locations {
  directory: string;
  /** The path of each file that a variable has moved, by its usual name. */
  moved: Record<string, string | undefined>;
}

function exists(path: string): boolean {
  try {
    Deno.lstatSync(path);
    return true;
  } catch {
    return false;
  }
}

/** No shell expands a `~` that is set in a harness's settings, and it would name a project's folder. */
function namedPath(env: Environment, variable: string): string | undefined {
  const path = env(variable);
  const home = homeDirectory(env);
  return home && path?.startsWith("~/") ? home + path.slice(1) : path;
}

function stateDirectory(env: Environment): string {
  const named = namedPath(env, "DOWNSHIFT_STATE_DIR");
  if (named) return named;
  const home = homeDirectory(env);
  if (!home) throw new Error("Cannot find the state directory: set HOME or DOWNSHIFT_STATE_DIR");
  // Release 0.1.0 took `HOME` for the home on Windows too.
  const places = [...new Set([home, env("HOME") ?? home])]
    .flatMap((folder) => [`${folder}/.downshift`, `${folder}/.harness-downshift`]);
  return places.find(exists) ?? `${home}/.downshift`;
}

/** Works out where the state lives. Call it before the seal. */
export function locateState(env: Environment): Locations {
  const moved = Object.entries(MOVABLE_FILES).map((
    [name, variable],
  ) => [name, namedPath(env, variable)]);
  return { directory: stateDirectory(env), moved: Object.fromEntries(moved) };
}

/** Gives the path of a state file. */
export function statePath({ directory, moved }: Locations, name: string): string {
  return moved[name] ?? `${directory}/${name}`;
}

/** Grants the state directory, and each file that one of our variables names. */
export function stateGrants({ directory, moved }: Locations): Grants {
  const log = moved["events.jsonl"];
  return {
    read: [directory, ...Object.values(moved).flatMap((path) => path ?? [])],
    write: log ? [directory, log] : [directory],
  };
}
