import type { Capabilities } from "../../src/harness/wire.ts";
import { capabilities as openCode } from "../opencode/capabilities.ts";

/** What Kilo allows. It is a fork of OpenCode, and loads the same plugin. */
export const capabilities: Capabilities = {
  ...openCode,
  harness: "kilo",
  title: "Kilo",
  testedVersion: "7.7.9",
};
