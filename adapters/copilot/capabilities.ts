import type { Capabilities } from "../adapter.ts";

/** What GitHub Copilot CLI allows. */
export const capabilities: Capabilities = {
  harness: "copilot",
  title: "GitHub Copilot CLI",
  abilities: { model: "rewrite", effort: true },
  observes: { end: true, tokens: true },
  builtInAgents: [],
  frontierModel: "claude-opus-5.5",
  variables: [],
  gathers: [],
};
