import { loadAccounts } from "../../../adapters/mod.ts";
import { HARNESS_NAMES } from "../../core/catalog/catalog.ts";
import { print } from "../../system/terminal/output.ts";
import { defineCommand } from "../shared/command.ts";
import { oneOf } from "../shared/usage_error.ts";
import { collect, importUsage, status } from "./actions.ts";
import { statusLine } from "./status_line.ts";

const ACTIONS = { status, import: importUsage, collect };
const SUBCOMMANDS = ["status", "import", "collect", "claude-statusline"] as const;

/** `downshift quota` */
export const command = defineCommand({
  help: `Usage: downshift quota [status] [--harness H] [--model M] [--json]
       downshift quota import [--harness H] [--source FORMAT]
       downshift quota collect --harness codex --transcript FILE
       downshift quota claude-statusline

A child is not moved to a model whose own limit is spent, by a reading under 5 minutes old. A limit
over all models holds nothing, and nor does an old reading.

  status             show the stored usage, and whether it holds moves
  import             store usage from standard input; an older observation is refused
  collect            store the newest usage that a Codex rollout reports
  claude-statusline  Claude Code's status line: stores and prints its limits, and never fails

FORMAT is normalized (the default), codex-usage, cursor-usage or claude-statusline.

Examples:
  downshift quota status --harness codex --model gpt-6-luna
  downshift quota import --harness cursor --source cursor-usage < usage.json`,
  flags: {
    harness: { type: "string" },
    model: { type: "string" },
    source: { type: "string" },
    transcript: { type: "string" },
    json: { type: "boolean" },
  },
  subcommands: SUBCOMMANDS,
  mostArgs: 1,
  access: {
    state: "write",
    reads: "the transcript",
    paths: ({ flags: { transcript } }) => ({ read: transcript ? [transcript] : [] }),
  },
  gather: loadAccounts,
  async run(invocation, accounts) {
    const { args: [word = "status"], flags, env } = invocation;
    const subcommand = oneOf(word, { name: "subcommand", choices: SUBCOMMANDS });
    if (subcommand === "claude-statusline") return print(await statusLine(invocation.state));
    const harness = flags.harness === undefined
      ? undefined
      : oneOf(flags.harness, { name: "harness", choices: HARNESS_NAMES });
    await ACTIONS[subcommand]({ ...flags, harness, env, accounts, state: invocation.state });
  },
});
