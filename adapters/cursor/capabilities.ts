import type { Capabilities } from "../../src/harness/wire.ts";

/** What Cursor allows. */
export const capabilities: Capabilities = {
  harness: "cursor",
  title: "Cursor",
  abilities: { model: "rewrite", effort: false },
  callsNameModel: true,
  observes: { end: true, tokens: false },
  defaultAgent: "generalPurpose",
  builtInAgents: ["generalPurpose", "general-purpose", "explore", "shell", "bash", "browser"],
  frontierModel: "claude-opus-5-thinking-high",
  variables: [],
  gathers: [
    "agents/**/*.md in .cursor, .claude and .codex, of the project or user, for a custom agent",
  ],
};
