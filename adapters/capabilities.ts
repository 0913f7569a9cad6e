import type { HarnessName } from "../src/catalog/harness_name.ts";
import type { Capabilities } from "./adapter.ts";
import { capabilities as antigravity } from "./antigravity/capabilities.ts";
import { capabilities as claudeCode } from "./claude-code/capabilities.ts";
import { capabilities as codex } from "./codex/capabilities.ts";
import { capabilities as copilot } from "./copilot/capabilities.ts";
import { capabilities as cursor } from "./cursor/capabilities.ts";
import { capabilities as grok } from "./grok/capabilities.ts";
import { capabilities as kiroCrew } from "./kirocrew/capabilities.ts";
import { capabilities as openCode } from "./opencode/capabilities.ts";

/** What each harness allows. */
export const CAPABILITIES: Record<HarnessName, Capabilities> = {
  "claude-code": claudeCode,
  codex,
  "opencode": openCode,
  copilot,
  cursor,
  antigravity,
  "kirocrew": kiroCrew,
  grok,
};
