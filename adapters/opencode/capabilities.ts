import type { Capabilities } from "../../src/harness/wire.ts";

/** What OpenCode allows. */
export const capabilities: Capabilities = {
  harness: "opencode",
  title: "OpenCode",
  abilities: { model: "rewrite", effort: true },
  observes: { end: true, tokens: true },
  testedVersion: "1.19.5",
  builtInAgents: ["general", "explore"],
  frontierModel: "anthropic/claude-opus-5-5",
  variables: ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "OPENCODE_DB"],
  gathers: [],
};
