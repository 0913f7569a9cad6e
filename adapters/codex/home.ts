import { type Environment, homeDirectory } from "../../src/state/environment.ts";

/** Finds the folder that holds Codex's settings, model cache and rollouts. */
export function codexHome(env: Environment, home = homeDirectory(env)): string {
  return env("CODEX_HOME") ?? `${home}/.codex`;
}
