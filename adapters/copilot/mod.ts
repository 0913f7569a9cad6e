import type { Harness } from "../../src/harness/harness.ts";
import { capabilities, sessionsFolder } from "./capabilities.ts";

/** GitHub Copilot CLI. */
export const harness: Harness = {
  capabilities,
  wire: () => import("./wire.ts"),
  agentNames: async (outside, cwd) => (await import("./facts.ts")).agentNames(outside, cwd),
  installer: () => import("./install.ts"),
  history: () => import("./history.ts"),
  lateReports: { folder: sessionsFolder, payload: (sessionId) => ({ sessionId }) },
};
