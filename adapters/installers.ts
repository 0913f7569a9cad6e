import type { HarnessName } from "../src/catalog/harness_name.ts";
import { installer as antigravity } from "./antigravity/install.ts";
import { installer as claudeCode } from "./claude-code/install.ts";
import { installer as codex } from "./codex/install.ts";
import { installer as copilot } from "./copilot/install.ts";
import { installer as cursor } from "./cursor/install.ts";
import { installer as grok } from "./grok/install.ts";
import { installer as kiroCrew } from "./kirocrew/install.ts";
import { installer as openCode } from "./opencode/install.ts";
import type { Installer } from "./installer.ts";

/** How each harness is set up. */
export const INSTALLERS: Record<HarnessName, Installer> = {
  "claude-code": claudeCode,
  codex,
  "opencode": openCode,
  copilot,
  cursor,
  antigravity,
  "kirocrew": kiroCrew,
  grok,
};
