import type { Capabilities } from "../../src/harness/wire.ts";
import { type Environment, homeDirectory } from "../../src/system/environment.ts";

/** What GitHub Copilot CLI allows. */
export const capabilities: Capabilities = {
  harness: "copilot",
  title: "GitHub Copilot CLI",
  abilities: { model: "rewrite", effort: true },
  observes: { end: true, tokens: true },
  testedVersion: "1.0.102",
  builtInAgents: [
    "general-purpose",
    "explore",
    "task",
    "code-review",
    "security-review",
    "research",
    "rubber-duck",
  ],
  frontierModel: "claude-opus-5.5",
  homeVariable: "COPILOT_HOME",
  variables: ["COPILOT_HOME", "COPILOT_MODEL"],
  gathers: [
    "$COPILOT_HOME/session-state/<session>/events.jsonl",
    "settings.json in $COPILOT_HOME, and settings*.json in the project's .github/copilot",
    "agents/**/*.md in $COPILOT_HOME and the project's .github and .claude",
  ],
};

/** Finds the folder that holds Copilot's settings, hooks and sessions. */
export function copilotHome(env: Environment, home = homeDirectory(env)): string {
  return env("COPILOT_HOME") ?? `${home}/.copilot`;
}

/** Finds the folder that holds a folder for each session. */
export function sessionsFolder(env: Environment): string {
  return `${copilotHome(env)}/session-state`;
}
