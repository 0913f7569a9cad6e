/** The coding agents that Downshift knows. */
export const HARNESS_NAMES = [
  "claude-code",
  "codex",
  "opencode",
  "copilot",
  "cursor",
  "antigravity",
  "kirocrew",
  "grok",
] as const;

/** A coding agent's name, as commands and the event log spell it. */
export type HarnessName = typeof HARNESS_NAMES[number];

/** Tells whether a string names a harness. */
export function isHarnessName(name: string | undefined): name is HarnessName {
  return HARNESS_NAMES.includes(name as HarnessName);
}
