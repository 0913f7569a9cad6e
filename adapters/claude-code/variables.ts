import type { Environment } from "../../src/state/environment.ts";

/** Reads a switch as Claude Code does. */
export function isOn(env: Environment, name: string): boolean {
  return ["1", "true", "yes", "on"].includes(env(name)?.trim().toLowerCase() ?? "");
}

/** Tells whether the plugin module handles a session, so that the command hooks must not. */
export function isModuleSession(env: Environment, sessionId: unknown): boolean {
  return sessionId !== undefined && env("DOWNSHIFT_MODULE_SESSION") === sessionId;
}
