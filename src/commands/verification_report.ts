import { startOf } from "../ledger/stats.ts";
import { shareOf } from "../ledger/tally.ts";
import { computeVerification, type VerificationFigures } from "../ledger/verification.ts";
import { counted, percent, periodName, UNOBSERVED, whole } from "../system/terminal/format.ts";
import { columns, header, measureScreen, notes, title } from "../system/terminal/layout.ts";
import { print, printJson } from "../system/terminal/output.ts";
import { FIRST_STEPS, skippedNote } from "./shared/caveats.ts";
import { defineCommand } from "./shared/command.ts";
import {
  CATCH_UP_ACCESS,
  DAYS_FLAG,
  EVENTS_FLAG,
  freshLedger,
  logsOf,
  periodOf,
  prepareCatchUp,
} from "./shared/log_flags.ts";

/** Draws the table of `verification-report --text`. */
export function verificationView(figures: VerificationFigures): string[] {
  if (figures.usage_events === 0) return [];
  const titles = header("ran on", "passed", "failed", "pass rate", "no check", "unrecorded");
  const rows = figures.tiers.map(({ tier, passed, failed, none, unrecorded }) => [
    tier,
    whole(passed),
    whole(failed),
    percent(shareOf(passed, passed + failed)),
    whole(none),
    whole(unrecorded),
  ]);
  const coverage = `${percent(figures.verification_coverage)} of ${
    counted(figures.usage_events, "usage record")
  } say how the child's last check came out.`;
  return ["", coverage, "", ...columns([titles, ...rows], [1, 2, 3, 4, 5])];
}

const CAVEAT = "A passing check does not prove that the work is right, and the tiers get " +
  "different tasks, so their rates do not compare the models.";

export const command = defineCommand({
  help: `Usage: downshift verification-report [--days N] [--text | --json] [--events PATH]...

Counts how each child's last test, lint or type check came out, and prints JSON.

Flags:
  --days N       How far back to look (default 0, which is all time)
  --text         Print a table instead
  --json         Print JSON (the default)
  --events PATH  Read this log, or this folder of logs, instead; may be repeated

Example:
  downshift verification-report --text --days 7`,
  flags: { ...EVENTS_FLAG, ...DAYS_FLAG, text: { type: "boolean" }, json: { type: "boolean" } },
  access: CATCH_UP_ACCESS,
  gather: prepareCatchUp,
  async run(call, catchUp) {
    const period = periodOf(call.flags, 0);
    const ledger = await freshLedger(call, catchUp);
    const figures = computeVerification(ledger, startOf(period));
    const note = figures.usage_events > 0
      ? CAVEAT
      : `No child's usage has been recorded. ${FIRST_STEPS}`;
    if (call.flags.text && !call.flags.json) {
      const remarks = [note, skippedNote(ledger.skipped) ?? []].flat();
      return print(
        title("verification", periodName(period.days)),
        ...verificationView(figures),
        ...notes(remarks, { width: measureScreen().columns }),
      );
    }
    printJson({
      source: logsOf(call).map((log) => log.at(-1)!.path).join(", "),
      ...figures,
      verification_coverage: figures.verification_coverage ?? UNOBSERVED,
      skipped_lines: ledger.skipped,
      note,
    });
  },
});
