import type { Capabilities } from "../../src/harness/wire.ts";

/** What Grok CLI allows. */
export const capabilities: Capabilities = {
  harness: "grok",
  title: "Grok CLI",
  abilities: { model: "none", effort: true },
  observes: { end: false, tokens: false },
  builtInAgents: ["general-purpose", "explore", "plan"],
  frontierModel: "grok-4.6",
  variables: [],
  gathers: [],
};
