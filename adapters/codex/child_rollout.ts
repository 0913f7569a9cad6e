import * as z from "zod/mini";
import { isCheckCommand, type ShellResult, verificationOf } from "../../src/checks/verification.ts";
import type { ChildReport } from "../adapter.ts";
import { lineReader } from "./rollout_line.ts";
import { RolloutUsage } from "./rollout_usage.ts";

function commandSchema() {
  return z.object({
    command: z.array(z.string()),
    aggregated_output: z.nullish(z.string()),
    exit_code: z.number(),
  });
}

const readCommandItem = lineReader("CommandExecution", () => z.object({ item: commandSchema() }));
/** The same, as older versions write it. */
const readCommandEnd = lineReader("exec_command_end", commandSchema);

function checkRun(line: string, tally: RolloutUsage): ShellResult | undefined {
  const found = readCommandItem(line) ?? readCommandEnd(line);
  if (!found || tally.isInherited(found)) return undefined;
  const { command: words, aggregated_output, exit_code } = "item" in found.payload
    ? found.payload.item
    : found.payload;
  // Codex runs a script as `bash -lc SCRIPT`, or the like for another shell.
  const command = /^-(l?c|command)$/i.test(words.at(-2) ?? "") ? words.at(-1)! : words.join(" ");
  if (!isCheckCommand(command)) return undefined;
  return { command, output: aggregated_output ?? "", failed: exit_code !== 0 };
}

/** Reads a child's model, its running totals and how its last check came out. */
export function readChildRollout(
  lines: Iterable<string>,
): Pick<ChildReport, "model" | "usage" | "verification"> {
  const tally = new RolloutUsage();
  let lastCheck: ShellResult | undefined;
  for (const line of lines) {
    tally.add(line);
    lastCheck = checkRun(line, tally) ?? lastCheck;
  }
  const verification = (lastCheck && verificationOf(lastCheck)) ?? "none";
  return { model: tally.model, usage: tally.usage, verification };
}
