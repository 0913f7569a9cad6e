import type { Harness } from "../../src/harness/harness.ts";
import { capabilities } from "./capabilities.ts";

/** Codex. */
export const harness: Harness = {
  capabilities,
  wire: () => import("./wire.ts"),
  agentNames: async (outside, cwd) => (await import("./roles.ts")).agentNames(outside, cwd),
  installer: () => import("./install.ts"),
  history: () => import("./history.ts"),
  account: () => import("./account.ts"),
  readRules: () => import("./read_rules.ts"),
  modelList: { command: "codex debug models" },
};
