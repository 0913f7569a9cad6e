import type { HarnessName } from "../catalog/harness_name.ts";

/** Where one harness's list of models comes from. */
export interface ModelSource {
  /** The command that prints the list. Downshift starts no process, so the user pipes it in. */
  command: string;
  /** Whether nothing is routed until the list has been piped in. */
  isNeeded?: boolean;
}

/** The harnesses that can list their models. */
export const MODEL_SOURCES: Partial<Record<HarnessName, ModelSource>> = {
  "claude-code": {
    command: "curl -s 'https://api.anthropic.com/v1/models?limit=1000'" +
      ` -H "x-api-key: $ANTHROPIC_API_KEY" -H 'anthropic-version: 2023-06-01'`,
  },
  codex: { command: "codex debug models" },
  opencode: { command: "opencode models" },
  cursor: { command: "cursor-agent models", isNeeded: true },
  kirocrew: { command: "kiro-cli chat --list-models --format json", isNeeded: true },
  grok: { command: "grok models" },
};

/** Writes the command line that hands a harness's list to `models discover`. */
export function discoveryPipe(harness: HarnessName): string {
  const discover = `downshift models discover --harness ${harness}`;
  const command = MODEL_SOURCES[harness]?.command;
  return command ? `${command} | ${discover} -` : `${discover} FILE  # one model id on each line`;
}
