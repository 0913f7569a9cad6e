import { readRules as claudeCode } from "./claude-code/read_rules.ts";
import { readRules as codex } from "./codex/read_rules.ts";
import { readRules as opencode } from "./opencode/read_rules.ts";
import type { ReadRules, Workplace } from "./shared/read_rules.ts";

/** Reads the rules of each harness that code search serves. Each throws if it is in doubt. */
export const READ_RULES: Record<string, (place: Workplace) => ReadRules> = {
  "claude-code": claudeCode,
  codex,
  opencode,
};
