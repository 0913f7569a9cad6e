import { type Environment, homeDirectory } from "../../src/state/environment.ts";

/** Finds the folder that holds Copilot's settings, hooks and sessions. */
export function copilotHome(env: Environment, home = homeDirectory(env)): string {
  return env("COPILOT_HOME") ?? `${home}/.copilot`;
}

/** Finds the folder that holds a folder for each session. */
export function sessionsFolder(env: Environment): string {
  return `${copilotHome(env)}/session-state`;
}
