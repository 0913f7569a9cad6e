import { type Cell, COLUMN_NAMES, spawnRows } from "../ledger/rows.ts";
import { startOf } from "../ledger/stats.ts";
import { counted } from "../system/terminal/format.ts";
import { plainText, print, warn } from "../system/terminal/output.ts";
import { defineCommand } from "./shared/command.ts";
import {
  CATCH_UP_ACCESS,
  DAYS_FLAG,
  EVENTS_FLAG,
  freshLedger,
  periodOf,
  prepareCatchUp,
} from "./shared/log_flags.ts";
import { UsageError } from "./shared/usage_error.ts";

const LINES_PER_WRITE = 500;

/** Where a spreadsheet would start a formula. In much of the world it splits cells at `;`. */
const FORMULA = /(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;
/** What a spreadsheet would turn into a number or a truth value, and into a date or a time. */
const VALUE = /^(?:[\d\s.,:/%$()-]+(?:e[+-]?\d+)?|true|false)$/i;
const DATE =
  /^(?=.*\d)[\d\s.,:/-]*(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?|[ap]m)[\d\s.,:/-]*$/i;
/** Without it, Excel reads the file in the system's own code page. */
const BYTE_ORDER_MARK = "\ufeff";

function csvCell(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const isValue = VALUE.test(cell) || DATE.test(cell);
  if (!isValue && /^\w[\w.:-]*$/.test(cell)) return cell;
  const text = isValue ? `'${cell}` : cell.replace(FORMULA, "'");
  return `"${plainText(text).replaceAll('"', '""')}"`;
}

const csvLine = (row: Cell[]) => row.map(csvCell).join(",");

/** Every line has every key, so that a loader finds the same columns in any part of the file. */
function jsonLine(row: Cell[]): string {
  const fields = row.map((cell, at) => `"${COLUMN_NAMES[at]}":${JSON.stringify(cell ?? null)}`);
  // The escapes of `plainText` are JSON's too.
  return plainText(`{${fields.join(",")}}`);
}

/** `downshift export` */
export const command = defineCommand({
  help: `Usage: downshift export [--csv | --json] [--days N] [--events PATH]...

Prints one row for each spawn, oldest first: its decision, its model, how it ended and its tokens.
A spawn that is in several logs gets one row.

Flags:
  --csv          Print CSV. Text that a spreadsheet would compute or convert starts with '
  --json         Print JSON Lines (the default)
  --days N       How far back to look (default 0, which is all time)
  --events PATH  Read this log, or this folder of logs, instead; repeat it to pool a team's

Examples:
  downshift export --csv --days 30 > spawns.csv
  downshift export --events team-logs/ > spawns.jsonl`,
  flags: { ...EVENTS_FLAG, ...DAYS_FLAG, csv: { type: "boolean" }, json: { type: "boolean" } },
  access: CATCH_UP_ACCESS,
  gather: prepareCatchUp,
  async run(call, catchUp) {
    const { flags } = call;
    if (flags.csv && flags.json) throw new UsageError("Give --csv or --json, not both.");
    const since = startOf(periodOf(flags, 0));
    const ledger = await freshLedger(call, catchUp);
    const lines = flags.csv ? [BYTE_ORDER_MARK + COLUMN_NAMES.join(",")] : [];
    for (const row of spawnRows(ledger, since)) {
      lines.push(flags.csv ? csvLine(row) : jsonLine(row));
      if (lines.length >= LINES_PER_WRITE) print(...lines.splice(0));
    }
    if (lines.length > 0) print(...lines);

    const strays = ledger.strays.filter(({ usage }) => usage.some(({ at }) => at >= since)).length;
    if (strays > 0) {
      warn(`downshift: left out ${counted(strays, "subagent")} with tokens but no logged decision`);
    }
    if (ledger.skipped > 0) warn(`downshift: skipped ${counted(ledger.skipped, "damaged line")}`);
  },
});
