import type { Capabilities } from "../../src/harness/wire.ts";

/** What Antigravity allows. */
export const capabilities: Capabilities = {
  harness: "antigravity",
  title: "Antigravity",
  abilities: { model: "rewrite", effort: false },
  callsNameModel: true,
  observes: { end: false, tokens: false },
  builtInAgents: ["research", "self", "browser"],
  frontierModel: "pro",
  variables: [],
  gathers: [],
};
