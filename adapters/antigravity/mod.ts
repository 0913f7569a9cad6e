import type { Harness } from "../../src/harness/harness.ts";
import { capabilities } from "./capabilities.ts";

/** Antigravity. */
export const harness: Harness = {
  capabilities,
  wire: () => import("./wire.ts"),
  installer: () => import("./install.ts"),
};
