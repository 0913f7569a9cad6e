import type { Harness } from "../../src/harness/harness.ts";
import { capabilities } from "./capabilities.ts";

/** KiroCrew. */
export const harness: Harness = {
  capabilities,
  wire: () => import("./wire.ts"),
  installer: () => import("./install.ts"),
  modelList: { command: "kiro-cli chat --list-models --format json", isNeeded: true },
};
