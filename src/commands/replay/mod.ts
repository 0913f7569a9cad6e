import { PROFILES } from "../../core/classify/classification.ts";
import { DAY_MS } from "../../ledger/ledger.ts";
import { counted } from "../../system/terminal/format.ts";
import { measureScreen } from "../../system/terminal/layout.ts";
import { plainText, print, printJson, warn } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { defineCommand } from "../shared/command.ts";
import { DAYS_FLAG, periodOf } from "../shared/log_flags.ts";
import { writeOutput } from "../shared/named_files.ts";
import { oneOf, UsageError } from "../shared/usage_error.ts";
import { audit } from "./audit.ts";
import { exportTasks } from "./export_tasks.ts";
import { replayJson } from "./json.ts";
import { replayPage } from "./page.ts";
import { readHistory } from "./read_history.ts";
import { replay, type Rerun } from "./replay.ts";
import { replayView } from "./view.ts";

const USUAL_PAGE = "downshift-replay.html";

const isPage = (path: string) => /\.html?$/i.test(path);

/** Tells the page's file, if one is to be written, from the paths to read. */
function splitArgs({ flags, args }: { flags: { html?: boolean; json?: boolean }; args: string[] }) {
  if (!flags.html) return { paths: args };
  if (flags.json) throw new UsageError("--html and --json cannot be used together.");
  const [page, another] = args.filter(isPage);
  if (another) throw new UsageError(`--html writes one page, so "${another}" is one too many.`);
  const usual = Deno.stdout.isTerminal() ? USUAL_PAGE : undefined;
  return { paths: args.filter((path) => path !== page), page: page ?? usual };
}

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

Reads your Claude Code, Codex, OpenCode and Copilot history. It shows how much of your usage is
subagents, and ranks what would cut the total: routing, and the harness's own settings. It is a
what-if: nothing is rerun. Each PATH is a transcript or a folder, to read in place of the usual ones.

Flags:
  --days N        only the last N days (default: all of the history)
  --profile NAME  cautious, balanced or aggressive
  --list          show each delegation too
  --json          print the figures as JSON
  --html [FILE]   write one self-contained page. Without FILE it goes to a pipe, or else
                  to ${USUAL_PAGE}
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
    html: { type: "boolean" },
    export: { type: "string" },
  },
  mostArgs: Infinity,
  access: {
    state: "read",
    reads: "your history, and what the hooks gather for each project in it",
    writes:
      "the files named by --export and --html; SQLite's lock files beside OpenCode's database",
    paths: (call) => ({
      write: [call.flags.export, splitArgs(call).page].flatMap((path) => path || []),
    }),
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
    const { paths, page } = splitArgs({ flags, args });
    const history = await readHistory(env, { paths, since, onProgress: progress.update })
      .finally(() => progress.clear());
    return { history, days, page, profile: profile || undefined };
  },

  run({ flags, env, state }, { history, days, page, profile }) {
    const progress = new Progress("Routing");
    const rerun: Rerun = (children, change) => replay(children, { state, env, profile, ...change });
    let replayed, audited;
    try {
      const children = history.delegations.map((delegation) => ({ delegation }));
      replayed = replay(children, { state, env, profile, onProgress: progress.update });
      audited = audit(history, { replayed, rerun, state });
    } finally {
      progress.clear();
    }
    const note = flags.export &&
      exportNote(exportTasks(history.delegations, flags.export), plainText(flags.export));

    const options = { history, audit: audited, days, list: flags.list };
    if (flags.json) printJson(replayJson(replayed, options));
    else if (!flags.html) {
      print(replayView(replayed, { ...options, width: measureScreen().columns }).join("\n"));
    } else if (page) {
      writeOutput(page, replayPage(replayed, options));
      print(`Wrote ${plainText(page)}`);
    } else print(replayPage(replayed, options).trimEnd());
    if (note) warn(`\n${note}`);
  },
});
