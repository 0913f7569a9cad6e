import type { Harness } from "../../src/harness/harness.ts";
import { capabilities } from "./capabilities.ts";

/** Cursor. */
export const harness: Harness = {
  capabilities,
  wire: () => import("./wire.ts"),
  agentNames: async (outside, cwd) => (await import("./facts.ts")).agentNames(outside, cwd),
  installer: () => import("./install.ts"),
  account: () => import("./account.ts"),
  modelList: { command: "cursor-agent models", isNeeded: true },
};
