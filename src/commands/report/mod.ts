import { computeReport } from "../../ledger/report.ts";
import { loadSettings } from "../../store/settings/config_file.ts";
import { measureScreen } from "../../system/terminal/layout.ts";
import { plainText, print, printJson } from "../../system/terminal/output.ts";
import { loadReviews } from "../feedback/review_store.ts";
import { defineCommand, type Invocation } from "../shared/command.ts";
import {
  CATCH_UP_ACCESS,
  DAYS_FLAG,
  EVENTS_FLAG,
  freshLedger,
  periodOf,
  prepareCatchUp,
} from "../shared/log_flags.ts";
import { writeOutput } from "../shared/named_files.ts";
import { periodView } from "../shared/period_view.ts";
import {
  BY_FLAG,
  computeParts,
  partsJson,
  partsTable,
  reportRows,
  splitOf,
} from "../shared/split_flag.ts";
import { UsageError } from "../shared/usage_error.ts";
import { reportJson } from "./json.ts";
import { reportPage } from "./page.ts";
import { reportView } from "./view.ts";

const USUAL_PAGE = "downshift-report.html";
const FLAGS = {
  ...EVENTS_FLAG,
  ...DAYS_FLAG,
  ...BY_FLAG,
  json: { type: "boolean" },
  html: { type: "boolean" },
} as const;

/** Names the file for the page, or gives undefined if none is to be written. */
function pagePath({ flags, args: [path] }: Invocation<typeof FLAGS>): string | undefined {
  if (flags.html && flags.json) throw new UsageError("--html and --json cannot be used together.");
  if (path !== undefined && !flags.html) throw new UsageError(`Unexpected argument "${path}".`);
  // A slip such as `--html events.jsonl` must not overwrite the log.
  if (path !== undefined && !/\.html?$/i.test(path)) {
    throw new UsageError(`The page's name must end in .html, unlike "${path}".`);
  }
  return path ?? (flags.html && Deno.stdout.isTerminal() ? USUAL_PAGE : undefined);
}

export const command = defineCommand({
  help: `Usage: downshift report [--days N] [--by KEY] [--json | --html [FILE]] [--events PATH]...

Compares the spawns that routing moved with a random few that it would have moved: weighted usage,
tokens and quality, with 95% intervals. Until each group has 20 tasks, it says how many more it needs.

Flags:
  --days N       How far back to look (default 30; 0 is all time)
  --by KEY       Show one row for each label, or each agent
  --json         Print JSON
  --html [FILE]  Write one self-contained page. Without FILE it goes to a pipe, or else
                 to ${USUAL_PAGE}
  --events PATH  Read this log, or this folder of logs, instead; repeat it to pool a team's

Examples:
  downshift report
  downshift report --events team-logs/ --html team.html`,
  flags: FLAGS,
  mostArgs: 1,
  access: {
    ...CATCH_UP_ACCESS,
    writes: "the page named by --html",
    paths: (call) => ({ ...CATCH_UP_ACCESS.paths(call), write: [pagePath(call) ?? []].flat() }),
  },
  gather: prepareCatchUp,
  async run(call, catchUp) {
    const { flags, state, env } = call;
    const period = periodOf(flags);
    const by = splitOf(flags);
    const { controlShare } = loadSettings(state, { env });
    const ledger = await freshLedger(call, catchUp);
    const options = { period, controlShare, reviews: loadReviews(state).byId };
    const report = computeReport(ledger, options);
    const width = measureScreen().columns;
    const split = by &&
      { by, parts: computeParts(ledger, { by, compute: (part) => computeReport(part, options) }) };
    if (flags.json) {
      const parts = split && partsJson(split.parts, { by, toJson: reportJson });
      return printJson({ ...reportJson(report), ...parts });
    }
    if (!flags.html) {
      if (!split) return print(...reportView(report, width));
      const body = partsTable(reportRows(split.parts), split.by);
      return print(...periodView(report.stats, { command: "report", body, width }));
    }
    const [path, page] = [pagePath(call), reportPage(report, split)];
    if (!path) return print(page.trimEnd());
    writeOutput(path, page);
    print(`Wrote ${plainText(path)}`);
  },
});
