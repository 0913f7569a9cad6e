import { FIRST_STEPS, skippedNote } from "../../reports/caveats.ts";
import { startOf } from "../../reports/figures/stats.ts";
import { computeVerification } from "../../reports/figures/verification.ts";
import { periodName, UNOBSERVED } from "../../reports/format.ts";
import { CATCH_UP_ACCESS, freshLedger } from "../../reports/fresh_history.ts";
import { DAYS_FLAG, EVENTS_FLAG, logsOf, periodOf } from "../../reports/log_flags.ts";
import { measureScreen, notes, title } from "../../reports/terminal/layout.ts";
import { verificationView } from "../../reports/terminal/verification_view.ts";
import { print, printJson } from "../../terminal/print.ts";
import { defineCommand } from "../command.ts";

const CAVEAT = "A passing check does not prove that the work is right, and the tiers get " +
  "different tasks, so their rates do not compare the models.";

export const command = defineCommand({
  help: `Usage: downshift verification-report [--days N] [--text] [--events PATH]...

Counts how each child's last test, lint or type check came out, and prints JSON.

Flags:
  --days N       How far back to look (default 0, which is all time)
  --text         Print a table instead
  --events PATH  Read this log, or this folder of logs, instead; may be repeated

Example:
  downshift verification-report --text --days 7`,
  flags: { ...EVENTS_FLAG, ...DAYS_FLAG, text: { type: "boolean" } },
  access: CATCH_UP_ACCESS,
  async run(call) {
    const period = periodOf(call.flags, 0);
    const ledger = await freshLedger(call);
    const figures = computeVerification(ledger, startOf(period));
    const note = figures.usage_events > 0
      ? CAVEAT
      : `No child's usage has been recorded. ${FIRST_STEPS}`;
    if (call.flags.text) {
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
