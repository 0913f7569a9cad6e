import type { Harness } from "../../src/harness/harness.ts";
import { capabilities } from "./capabilities.ts";

/** OpenCode. */
export const harness: Harness = {
  capabilities,
  wire: () => import("./wire.ts"),
  agentNames: async (outside, cwd) => (await import("./agent_names.ts")).agentNames(outside, cwd),
  installer: () => import("./install.ts"),
  history: () => import("./history.ts"),
  residentWire: () => import("./wire.ts"),
  readRules: () => import("./read_rules.ts"),
  modelList: { command: "opencode models" },
};
