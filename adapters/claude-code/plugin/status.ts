import { downshift, executable, NOT_INSTALLED } from "./executable.ts";
import type { Host } from "./host.ts";
import { withoutName } from "./resident.ts";

const DEADLINE_MS = 5000;

/** Answers `/downshift:status` with this session's subagents, at the cost of no model request. */
export async function showStatus($: Host): Promise<{ text: string; isTextDisplayOnly: true }> {
  const args = ["session", "--tree", `--session=${await $.session.id()}`];
  const path = await executable($).catch(() => undefined);
  if (!path) return { text: NOT_INSTALLED, isTextDisplayOnly: true };
  const { argv, env } = await downshift($, args);
  const text = await $.process.run(argv, { env, timeoutMs: DEADLINE_MS }).then(
    ({ stdout, stderr }) => withoutName((stdout + stderr).trim()),
    () => `Cannot run ${path}. Install Downshift, then run \`downshift setup\` again.`,
  );
  return { text, isTextDisplayOnly: true };
}
