import type { Capabilities } from "../../src/harness/wire.ts";

/** What KiroCrew allows. */
export const capabilities: Capabilities = {
  harness: "kirocrew",
  title: "KiroCrew",
  abilities: { model: "block", effort: false },
  callsNameModel: true,
  observes: { end: false, tokens: false },
  builtInAgents: ["kirocrew"],
  frontierModel: "claude-opus-5.5",
  variables: [],
  gathers: [],
};
