import { HARNESS_NAMES } from "../catalog/harness_name.ts";
import { style } from "../terminal/style.ts";
import { table } from "../terminal/table.ts";
import { COMMAND_GROUPS } from "./commands.ts";

/** Explains the commands that a harness runs. */
export const HOOK_HELP =
  `Run by a harness, with a JSON payload on standard input (\`setup\` registers them):
  downshift HARNESS           decide a spawn
  downshift end HARNESS       record the end of a child
  downshift resident HARNESS  answer a plugin, one JSON line at a time
HARNESS is one of ${HARNESS_NAMES.join(", ")}.`;

/** Lists every command. */
export function overview(): string {
  const rows = Object.entries(COMMAND_GROUPS).flatMap(([heading, commands]) => [
    [],
    [style.bold(heading)],
    ...commands.map(({ name, summary }) => [`  ${style.cyan(name)}`, summary]),
  ]);
  return `Downshift moves each subagent to the cheapest model and effort that will do its task well.

Usage: downshift COMMAND [flags]
${table(rows)}

${HOOK_HELP}

Examples:
  downshift replay
  downshift try "Find where addTax is defined"
  downshift help setup`;
}
