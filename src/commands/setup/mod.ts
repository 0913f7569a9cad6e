import { HARNESS_NAMES } from "../../core/catalog/catalog.ts";
import { print } from "../../system/terminal/output.ts";
import { defineCommand, type Invocation } from "../shared/command.ts";
import { oneOf, UsageError } from "../shared/usage_error.ts";
import { isManagedCall, MANAGED_FLAGS, managedGrants, runManaged } from "./managed.ts";
import { runSetup } from "./run_setup.ts";
import { type Choices, enabledFeatures, loadSites, type Site } from "./site.ts";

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

/** Claude Code ignores a smaller window. */
const LEAST_WINDOW = 100_000;

function windowFlag(
  flags: { "compact-at"?: string; "no-compact-at"?: boolean; undo?: boolean },
): Choices["compactAt"] {
  const given = flags["compact-at"];
  const isOn = eitherFlag("compact-at", { on: given !== undefined, off: flags["no-compact-at"] });
  if (!isOn) return flags["no-compact-at"] ? false : undefined;
  if (flags.undo) throw new UsageError("Give --compact-at or --undo, not both.");
  const [, digits, thousands] = /^(\d{1,9})(k)?$/i.exec(given!.replace(/[,_]/g, "")) ?? [];
  const tokens = Number(digits) * (thousands ? 1000 : 1);
  if (tokens >= LEAST_WINDOW) return tokens;
  throw new UsageError(`--compact-at takes 100k tokens or more, such as 250k, not "${given}".`);
}

/** `downshift setup` */
export const command = defineCommand({
  help: `Usage: downshift setup [HARNESS...] [flags]
       downshift setup --managed DIR [--deployed-at PATH] [--policy FILE | --no-policy]

With no harness named, it sets up each one that it finds. It shows the changes and asks first.
HARNESS is one of ${HARNESS_NAMES.join(", ")}.

Flags:
  -y, --yes      Apply the changes without asking
  --dry-run      Show the changes and stop
  --undo         Remove what setup added, and keep your own later edits
  --no-plugin    Use Claude Code's command hooks only (--plugin goes back)
  --status-line  Show savings in Claude Code's status line (--no-status-line goes back)
  --compact-at TOKENS
                 Have Claude Code and Codex compact earlier, at a window such as 250k. It never
                 raises one (--no-compact-at goes back). \`downshift replay\` suggests a size

For a whole organisation:
  --managed DIR       Write a Claude Code plugin marketplace there, and the managed settings that
                      enable it. Nothing else on this machine changes
  --deployed-at PATH  Where the other machines will have that folder (default: the same path)
  --policy FILE       A policy for everyone, whose floors no user or project can lower

A later run keeps your last choice of plugin, status line, window, path and policy.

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
    "compact-at": { type: "string" },
    "no-compact-at": { type: "boolean" },
    // The npm package passes it, and users do not.
    copied: { type: "boolean", hidden: true },
    ...MANAGED_FLAGS,
  },
  subcommands: HARNESS_NAMES,
  mostArgs: Infinity,
  access: {
    state: "read",
    reads: "each harness's settings folder and managed settings",
    writes:
      "each harness's settings folder, the folder that a linked settings file is in, or that of --managed",
    async paths(invocation) {
      if (isManagedCall(invocation)) return managedGrants(invocation);
      const compactAt = windowFlag(invocation.flags);
      const grants = (await chosenSites(invocation)).map((site) => site.grants({ compactAt }));
      return {
        read: grants.flatMap(({ read }) => read),
        write: invocation.flags["dry-run"] ? [] : grants.flatMap(({ write }) => write),
      };
    },
  },
  gather: (invocation) =>
    isManagedCall(invocation) ? loadSites(invocation, ["claude-code"]) : chosenSites(invocation),
  run(invocation, sites) {
    if (isManagedCall(invocation)) return runManaged(invocation, sites[0]!.installer);
    const { flags, state } = invocation;
    const choices: Choices = {
      ...flags.undo ? {} : enabledFeatures(state),
      compactAt: windowFlag(flags),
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
    const hasWindow = (site: Site) =>
      site.possibleFiles(choices).some((file) => file.kind !== "owned" && file.window);
    if (choices.compactAt && !sites.some(hasWindow)) {
      throw new UsageError("--compact-at is for Claude Code and Codex. Name one of them.");
    }
    return runSetup(sites, {
      choices,
      state,
      undo: flags.undo,
      dryRun: flags["dry-run"],
      yes: flags.yes,
      copied: flags.copied,
    });
  },
});
