import type { Harness } from "../../src/harness/harness.ts";
import { capabilities } from "./capabilities.ts";

/** Claude Code. */
export const harness: Harness = {
  capabilities,
  wire: () => import("./wire.ts"),
  agentNames: async (outside, cwd) => (await import("./agent_names.ts")).agentNames(outside, cwd),
  installer: () => import("./install.ts"),
  residentWire: () => import("./resident_wire.ts"),
  history: () => import("./history.ts"),
  readRules: () => import("./read_rules.ts"),
  modelList: {
    command: "curl -s 'https://api.anthropic.com/v1/models?limit=1000'" +
      ` -H "x-api-key: $ANTHROPIC_API_KEY" -H 'anthropic-version: 2023-06-01'`,
  },
};
