import { computeStats, startOf } from "../../ledger/stats.ts";
import { summarizeSearch, summaryRows } from "../../search/summary.ts";
import { periodName } from "../../system/terminal/format.ts";
import { columns, measureScreen, title } from "../../system/terminal/layout.ts";
import { print, printJson } from "../../system/terminal/output.ts";
import { defineCommand } from "../shared/command.ts";
import {
  CATCH_UP_ACCESS,
  DAYS_FLAG,
  EVENTS_FLAG,
  freshLedger,
  periodOf,
  prepareCatchUp,
} from "../shared/log_flags.ts";
import { periodView } from "../shared/period_view.ts";
import {
  BY_FLAG,
  computeParts,
  type Part,
  partsJson,
  partsTable,
  splitOf,
  statsRows,
} from "../shared/split_flag.ts";
import { UsageError } from "../shared/usage_error.ts";
import { exportStats } from "./export.ts";
import { statsView } from "./view.ts";

const SWITCH = { type: "boolean" } as const;
const NO_SEARCH =
  "Code search has seen no prompt. It works where you have run `downshift dci enable`.";

export const command = defineCommand({
  help: `Usage: downshift stats [flags]

Flags:
  --days N       How far back to look (default 30; 0 is all time)
  --detail       Add model pairs, moves that took effect, quota and the log's codes
  --by-harness   Show each coding agent on its own
  --by KEY       Show one row for each label, or each agent
  --dci          Show what code search did instead
  --export       Print every figure as JSON (also --json)
  --events PATH  Read this log, or this folder of logs, instead; repeat it to pool a team's

Examples:
  downshift stats --days 7 --detail
  downshift stats --events laptop.jsonl --events ci.jsonl --export`,
  flags: {
    ...EVENTS_FLAG,
    ...DAYS_FLAG,
    ...BY_FLAG,
    detail: SWITCH,
    "by-harness": SWITCH,
    dci: SWITCH,
    export: SWITCH,
    json: SWITCH,
  },
  access: CATCH_UP_ACCESS,
  gather: prepareCatchUp,
  async run(call, catchUp) {
    const { flags, state } = call;
    const period = periodOf(flags);
    const by = splitOf(flags);
    const width = measureScreen().columns;
    if (by) {
      const other = (["detail", "by-harness", "dci"] as const).find((name) => flags[name]);
      if (other) throw new UsageError(`Give --by or --${other}, not both.`);
      const ledger = await freshLedger(call, catchUp);
      const all = computeStats(ledger, period);
      const parts = computeParts(ledger, {
        by,
        compute: (part) => ({ stats: computeStats(part, period) }),
      });
      if (!flags.export && !flags.json) {
        const body = partsTable(statsRows(parts), by);
        return print(...periodView(all, { command: "stats", body, width }));
      }
      const toJson = ({ stats }: Part<unknown>) => exportStats(stats);
      return printJson({ ...exportStats(all), ...partsJson(parts, { by, toJson }) });
    }
    const search = () => summarizeSearch(state, { since: startOf(period) });
    const stats = async () => computeStats(await freshLedger(call, catchUp), period);
    if (flags.export || flags.json) {
      // This machine's searches do not belong in the figures of other logs.
      return printJson(exportStats(await stats(), flags.events ? undefined : search()));
    }
    if (flags.dci) {
      const summary = search();
      const lines = summary ? columns(summaryRows(summary)) : [NO_SEARCH];
      return print(title("code search", periodName(period.days)), "", ...lines);
    }
    print(
      ...statsView(await stats(), { width, detail: flags.detail, byHarness: flags["by-harness"] }),
    );
  },
});
