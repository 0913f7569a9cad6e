import type { Harness } from "../../src/harness/harness.ts";
import { capabilities } from "./capabilities.ts";

/** Grok CLI. */
export const harness: Harness = {
  capabilities,
  wire: () => import("./wire.ts"),
  installer: () => import("./install.ts"),
  modelList: { command: "grok models" },
};
