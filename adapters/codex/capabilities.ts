import type { Capabilities } from "../adapter.ts";

/** What Codex allows. */
export const capabilities: Capabilities = {
  harness: "codex",
  title: "Codex",
  abilities: { model: "rewrite", effort: true },
  observes: { end: true, tokens: true },
  builtInAgents: [],
  frontierModel: "gpt-6.3-astra",
  variables: [],
  gathers: [],
};
