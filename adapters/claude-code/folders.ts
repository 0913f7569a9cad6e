import { type Environment, homeDirectory } from "../../src/state/environment.ts";

const MANAGED_FOLDERS: Record<string, string> = {
  darwin: "/Library/Application Support/ClaudeCode",
  windows: "C:/Program Files/ClaudeCode",
};

/** Finds the folder of the user's own Claude Code settings, agents and plugins. */
export function configFolder(env: Environment, home = homeDirectory(env)): string {
  return env("CLAUDE_CONFIG_DIR") ?? `${home}/.claude`;
}

/** Gives the folder in which an organisation puts the settings that it enforces. */
export function managedFolder(os: string): string {
  return MANAGED_FOLDERS[os] ?? "/etc/claude-code";
}
