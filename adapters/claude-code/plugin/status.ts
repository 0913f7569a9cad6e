import { NOT_INSTALLED } from "./executable.ts";
import type { Host } from "./host.ts";
import { downshift, NO_CREDENTIALS, withoutName } from "./resident.ts";

const DEADLINE_MS = 5000;

/** Answers `/downshift:status` with this session's subagents, at the cost of no model request. */
export async function showStatus($: Host): Promise<{ text: string; isTextDisplayOnly: true }> {
  const args = ["session", "--tree", `--session=${await $.session.id()}`];
  const argv = await downshift($, args).catch(() => undefined);
  if (!argv) return { text: NOT_INSTALLED, isTextDisplayOnly: true };
  const text = await $.process.run(argv, { env: NO_CREDENTIALS, timeoutMs: DEADLINE_MS }).then(
    ({ stdout, stderr }) => withoutName((stdout + stderr).trim()),
    () => `Cannot run ${argv[0]}. Install Downshift, then run \`downshift setup\` again.`,
  );
  return { text, isTextDisplayOnly: true };
}
