import type { Capabilities } from "../adapter.ts";

/** What Claude Code allows. */
export const capabilities: Capabilities = {
  harness: "claude-code",
  title: "Claude Code",
  abilities: { model: "rewrite", effort: true },
  observes: { end: true, tokens: true },
  builtInAgents: [],
  frontierModel: "claude-opus-5-6",
  variables: [],
  gathers: [],
};
