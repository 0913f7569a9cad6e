import type { Harness } from "../../src/harness/harness.ts";
import { capabilities } from "./capabilities.ts";

/** Kilo. */
export const harness: Harness = {
  capabilities,
  wire: () => import("./wire.ts"),
  async agentNames(outside, cwd) {
    const { agentNames } = await import("../opencode/agent_names.ts");
    return await agentNames(outside, cwd, (await import("./read_rules.ts")).NAMES);
  },
  async installer() {
    const { pluginInstaller } = await import("../opencode/install.ts");
    return { installer: pluginInstaller(capabilities) };
  },
  residentWire: () => import("./wire.ts"),
  readRules: () => import("./read_rules.ts"),
  modelList: { command: "kilo models" },
};
