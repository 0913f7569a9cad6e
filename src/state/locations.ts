import { type Environment, homeDirectory } from "./environment.ts";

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

function stateDirectory(env: Environment): string {
  const named = env("DOWNSHIFT_STATE_DIR");
  if (named) return named;
  const home = homeDirectory(env);
  if (!home) throw new Error("Cannot find the state directory: set HOME or DOWNSHIFT_STATE_DIR");
  const [usual, legacy] = [`${home}/.downshift`, `${home}/.harness-downshift`];
  return !exists(usual) && exists(legacy) ? legacy : usual;
}

/** Works out where the state lives. Call it before the seal. */
export function locateState(env: Environment): Locations {
  const moved = Object.entries(MOVABLE_FILES).map(([name, variable]) => [name, env(variable)]);
  return { directory: stateDirectory(env), moved: Object.fromEntries(moved) };
}

/** Gives the path of a state file. */
export function statePath({ directory, moved }: Locations, name: string): string {
  return moved[name] ?? `${directory}/${name}`;
}
