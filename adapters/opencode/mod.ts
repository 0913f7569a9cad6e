import type { Harness } from "../../src/harness/harness.ts";
import { capabilities } from "./capabilities.ts";

/** OpenCode. */
export const harness: Harness = {
  capabilities,
  wire: () => import("./wire.ts"),
  installer: () => import("./install.ts"),
  residentWire: () => import("./wire.ts"),
  readRules: () => import("./read_rules.ts"),
  modelList: { command: "opencode models" },
};
