import { PROFILES } from "../../core/classify/classification.ts";
import { DAY_MS } from "../../ledger/ledger.ts";
import type { Environment } from "../../system/environment.ts";
import { counted } from "../../system/terminal/format.ts";
import { measureScreen } from "../../system/terminal/layout.ts";
import { plainText, print, printJson, warn } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { defineCommand } from "../shared/command.ts";
import { DAYS_FLAG, periodOf } from "../shared/log_flags.ts";
import { oneOf, UsageError } from "../shared/usage_error.ts";
import { exportTasks } from "./export_tasks.ts";
import { replayJson } from "./json.ts";
import { readHistory } from "./read_history.ts";
import { replay } from "./replay.ts";
import { replayView } from "./view.ts";

function exportNote(count: number, path: string): string {
  if (count === 0) return `There is no task to export, so ${path} was not written.`;
  return `Wrote ${
    counted(count, "task")
  } to ${path}. It holds your prompts, so keep it private.\n` +
    'Set each "tier" to small, mid or frontier, then give the file to `downshift train`.';
}

/** `downshift replay` */
export const command = defineCommand({
  help: `Usage: downshift replay [PATH...] [flags]

Reads your Claude Code and Codex history and sends each past delegation through the router, with
your settings. It is a what-if: nothing is rerun, changed or stored. Each PATH is a transcript or
a folder of them, to read in place of the usual folders.

Flags:
  --days N        only the last N days (default: all of the history)
  --profile NAME  cautious, balanced or aggressive
  --list          show each delegation too
  --json          print the figures as JSON
  --export FILE   write the tasks to a new file, for you to label and give to \`downshift train\`

Examples:
  downshift replay
  downshift replay --days 7 --profile cautious --list
  downshift replay ~/backup/projects --export tasks.jsonl`,
  flags: {
    ...DAYS_FLAG,
    profile: { type: "string" },
    list: { type: "boolean" },
    json: { type: "boolean" },
    export: { type: "string" },
  },
  mostArgs: Infinity,
  access: {
    state: "read",
    reads: "your history, and what the hooks gather for each project in it",
    writes: "the file named by --export",
    paths: ({ flags }) => ({ write: flags.export ? [flags.export] : [] }),
  },

  // Only the history can say which projects' agent files and policies to load.
  async gather({ flags, args, env }) {
    if (flags.export === "" || flags.export === "-") {
      throw new UsageError("--export takes the name of a new file.");
    }
    const profile = flags.profile && oneOf(flags.profile, { name: "profile", choices: PROFILES });
    const { days, now } = periodOf(flags, 0);
    const since = days > 0 ? now - days * DAY_MS : 0;
    const progress = new Progress("Reading");
    const history = await readHistory(env, { paths: args, since, onProgress: progress.update })
      .finally(() => progress.clear());
    return { history, days, profile };
  },

  run({ flags, env, state }, { history, days, profile }) {
    const withProfile: Environment = (name) =>
      (name === "DOWNSHIFT_PROFILE" && profile) || env(name);
    const progress = new Progress("Routing");
    let replayed;
    try {
      replayed = replay(history.delegations, {
        state,
        env: withProfile,
        onProgress: progress.update,
      });
    } finally {
      progress.clear();
    }
    const note = flags.export &&
      exportNote(exportTasks(history.delegations, flags.export), plainText(flags.export));

    const options = { history, days, list: flags.list, width: measureScreen().columns };
    if (flags.json) printJson(replayJson(replayed, options));
    else print(replayView(replayed, options).join("\n"));
    if (note) warn(`\n${note}`);
  },
});
