import { dciConfigPaths } from "../../../src/context/search/config_paths.ts";
import { claimedSession } from "./claim.ts";
import { downshift, NO_CREDENTIALS } from "./executable.ts";
import { firstExisting } from "./files.ts";
import type { Host, PromptInput } from "./host.ts";

const DEADLINE_MS = 3500;

/** Adds what code search finds to a prompt, in a project that has turned it on. */
export async function withCodeContext($: Host, prompt: PromptInput): Promise<PromptInput> {
  const cwd = await $.session.cwd();
  if (!await firstExisting($, dciConfigPaths(cwd)) || !await claimedSession($)) return prompt;
  // Given the session's id, the hook would take itself for a command hook and stand down.
  const { stdout } = await $.process.run(downshift("dci", "hook", "claude-code"), {
    env: NO_CREDENTIALS,
    stdin: JSON.stringify({ prompt: prompt.text, cwd }),
    timeoutMs: DEADLINE_MS,
  });
  const found = JSON.parse(stdout).hookSpecificOutput?.additionalContext;
  return found ? { ...prompt, context: [...prompt.context ?? [], found] } : prompt;
}
