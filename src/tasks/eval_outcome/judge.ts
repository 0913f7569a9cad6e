import { fileURLToPath } from "node:url";
import { exchange } from "./exchange.ts";

const REFEREE = fileURLToPath(new URL("referee.ts", import.meta.url));
const FLAGS = ["--no-prompt", "--no-config", "--no-lock", "--no-remote", "--no-npm", "--quiet"];
const HEAP_LIMIT = "--v8-flags=--max-old-space-size=512";

/** Whether an answer passed, and if not, why. */
export interface Verdict {
  passed: boolean;
  reason?: string;
}

/** Runs a check on an answer, in a process with no permissions and limited time and memory. */
export async function judge(
  answer: string,
  { check, seconds }: { check: string; seconds: number },
): Promise<Verdict> {
  const token = crypto.randomUUID();
  const result = await exchange(Deno.execPath(), {
    args: ["run", ...FLAGS, HEAP_LIMIT, REFEREE],
    input: JSON.stringify({ token, answer, check }),
    env: { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1" },
    seconds,
  });
  if ("stopped" in result) return { passed: false, reason: result.stopped };
  const { stdout, stderr } = result;
  if (stdout.endsWith(token)) return { passed: true };
  const reason = /^error: (?:Uncaught (?:\(in promise\) )?)?(.{1,120})/m.exec(stderr)?.[1];
  return { passed: false, reason: reason ?? "exited before the check ended" };
}
