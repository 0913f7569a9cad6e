import type { Harness } from "../../src/harness/harness.ts";
import { capabilities } from "./capabilities.ts";

/** Grok CLI. */
export const harness: Harness = {
  capabilities,
  wire: () => import("./wire.ts"),
  agentNames: async (outside, cwd) => (await import("./settings.ts")).agentNames(outside, cwd),
  installer: () => import("./install.ts"),
  modelList: { command: "grok models" },
};
