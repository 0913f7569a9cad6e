import { dciConfigPaths } from "../../../src/store/settings/search_config_paths.ts";
import { firstExisting } from "./files.ts";
import { downshift } from "./executable.ts";
import type { Host, PromptInput } from "./host.ts";
import { claimedSession } from "./session.ts";

const DEADLINE_MS = 3500;

/** Rules from the command line, the session or a device policy are in no file that the hook reads. */
async function mayRead($: Host, path: string): Promise<boolean> {
  const { decision, rule } = await $.tool.check({ tool: "Read", input: { file_path: path } });
  return decision === "allow" || decision === "ask" && !rule;
}

/** Adds what code search finds to a prompt, in a project that has turned it on. */
export async function withCodeContext($: Host, prompt: PromptInput): Promise<PromptInput> {
  const cwd = await $.session.cwd();
  if (!await firstExisting($, dciConfigPaths(cwd)) || !await claimedSession($)) return prompt;
  // Given the session's id, the hook would take itself for a command hook and stand down.
  const { argv, env } = await downshift($, ["dci", "hook", "claude-code"]);
  const { stdout } = await $.process.run(argv, {
    env,
    stdin: JSON.stringify({
      prompt: prompt.text,
      cwd,
      project_dir: await $.session.root(),
      list_files: true,
    }),
    timeoutMs: DEADLINE_MS,
  });
  const { hookSpecificOutput, files = [] } = JSON.parse(stdout);
  const readable = await Promise.all(files.map((path: string) => mayRead($, path)));
  if (!readable.includes(true)) return prompt;
  // The block is a heading, an entry for each file, and the closing tag.
  const parts: string[] = hookSpecificOutput.additionalContext.split(/\n(?=- |<\/)/);
  const found = parts.filter((_, at) => readable[at - 1] !== false).join("\n");
  return { ...prompt, context: [...prompt.context ?? [], found] };
}
