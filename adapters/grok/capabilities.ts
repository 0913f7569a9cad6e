import type { Capabilities } from "../../src/harness/wire.ts";
import { type Environment, homeDirectory } from "../../src/system/environment.ts";

/** What Grok CLI allows. A child keeps its parent's effort, whatever a call says. */
export const capabilities: Capabilities = {
  harness: "grok",
  title: "Grok CLI",
  abilities: { model: "rewrite", effort: false },
  observes: { end: true, tokens: true },
  testedVersion: "1.0.41",
  defaultAgent: "general-purpose",
  builtInAgents: ["general-purpose", "explore", "plan"],
  frontierModel: "grok-4.6",
  homeVariable: "GROK_HOME",
  variables: ["GROK_HOME"],
  gathers: [
    "the session folders of the parent and its children",
    "the settings, roles, agents and hooks in $GROK_HOME, /etc/grok and the project's .grok",
    "the agents and hooks of Claude Code and Cursor, which Grok also loads",
  ],
};

/** The tool that starts a child. */
export const SPAWN_TOOL = "spawn_subagent";

/** Finds the folder that holds Grok's settings, hooks and sessions. */
export function grokHome(env: Environment, home = homeDirectory(env)): string {
  return env("GROK_HOME") ?? `${home}/.grok`;
}
