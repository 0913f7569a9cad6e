import { HARNESS_NAMES } from "../../catalog/harness_name.ts";
import { collect, importUsage, status } from "../../quota/actions.ts";
import { statusLine } from "../../quota/status_line.ts";
import { stateGrants } from "../../sandbox/state_grants.ts";
import { homeDirectory } from "../../state/environment.ts";
import { print } from "../../terminal/print.ts";
import { defineCommand } from "../command.ts";
import { oneOf } from "../usage_error.ts";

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
    // Granted below instead, since the status line must not fail even where there is no home.
    state: "none",
    reads: "state directory, the transcript",
    writes: "state directory",
    paths(invocation) {
      const { flags: { transcript }, env } = invocation;
      const hasState = homeDirectory(env) ?? env("DOWNSHIFT_STATE_DIR");
      const { read = [], write = [] } = hasState ? stateGrants(invocation.state.locations) : {};
      return { read: transcript ? [...read, transcript] : read, write };
    },
  },
  async run(invocation) {
    const { args: [word = "status"], flags, env } = invocation;
    const subcommand = oneOf(word, { name: "subcommand", choices: SUBCOMMANDS });
    if (subcommand === "claude-statusline") return print(await statusLine(() => invocation.state));
    const harness = flags.harness === undefined
      ? undefined
      : oneOf(flags.harness, { name: "harness", choices: HARNESS_NAMES });
    await ACTIONS[subcommand]({ ...flags, harness, env, state: invocation.state });
  },
});
