import { HARNESS_NAMES } from "../../core/catalog/catalog.ts";
import { print } from "../../system/terminal/output.ts";
import { defineCommand, type Invocation } from "../shared/command.ts";
import { oneOf, UsageError } from "../shared/usage_error.ts";
import { runSetup } from "./run_setup.ts";
import { enabledFeatures, loadSites, type Site } from "./site.ts";

async function chosenSites(
  invocation: Pick<Invocation, "args" | "env" | "executable">,
): Promise<Site[]> {
  const named = invocation.args.map((word) =>
    oneOf(word, { name: "harness", choices: HARNESS_NAMES })
  );
  if (named.length > 0) return await loadSites(invocation, [...new Set(named)]);
  return (await loadSites(invocation)).filter((site) => site.isPresent);
}

function eitherFlag(name: string, { on, off }: { on?: boolean; off?: boolean }) {
  if (on && off) throw new UsageError(`Give --${name} or --no-${name}, not both.`);
  return off ? false : on;
}

/** `downshift setup` */
export const command = defineCommand({
  help: `Usage: downshift setup [HARNESS...] [flags]

With no harness named, it sets up each one that it finds. It shows the changes and asks first.
HARNESS is one of ${HARNESS_NAMES.join(", ")}.

Flags:
  -y, --yes      Apply the changes without asking
  --dry-run      Show the changes and stop
  --undo         Remove what setup added, and keep your own later edits
  --no-plugin    Use Claude Code's command hooks only (--plugin goes back)
  --status-line  Show savings in Claude Code's status line (--no-status-line goes back)

A later run keeps your last choice of plugin and status line.

Examples:
  downshift setup
  downshift setup claude-code codex --yes
  downshift setup --undo`,
  flags: {
    yes: { type: "boolean", short: "y" },
    "dry-run": { type: "boolean" },
    undo: { type: "boolean" },
    plugin: { type: "boolean" },
    "no-plugin": { type: "boolean" },
    "status-line": { type: "boolean" },
    "no-status-line": { type: "boolean" },
  },
  subcommands: HARNESS_NAMES,
  mostArgs: Infinity,
  access: {
    state: "read",
    reads: "each harness's settings folder and managed settings",
    writes: "each harness's settings folder, and the folder that a linked settings file is in",
    async paths(invocation) {
      const grants = (await chosenSites(invocation)).map((site) => site.grants());
      return {
        read: grants.flatMap(({ read }) => read),
        write: invocation.flags["dry-run"] ? [] : grants.flatMap(({ write }) => write),
      };
    },
  },
  gather: chosenSites,
  run(invocation, sites) {
    const { flags, state } = invocation;
    const choices = {
      ...flags.undo ? {} : enabledFeatures(state),
      plugin: eitherFlag("plugin", { on: flags.plugin, off: flags["no-plugin"] }),
      statusLine: eitherFlag("status-line", {
        on: flags["status-line"],
        off: flags["no-status-line"],
      }),
    };
    if (sites.length === 0 && flags.undo) return print("Nothing to undo.");
    if (sites.length === 0) {
      throw new Error(`Found no coding agent here. Name one of: ${HARNESS_NAMES.join(", ")}.`);
    }
    return runSetup(sites, {
      choices,
      state,
      undo: flags.undo,
      dryRun: flags["dry-run"],
      yes: flags.yes,
    });
  },
});
