import { computeStats } from "../../reports/figures/stats.ts";
import { type Ledger, readLedger } from "../../reports/history/ledger.ts";
import type { Examination } from "../examination.ts";
import { type Finding, findings } from "../finding.ts";
import { explainError } from "../fixes.ts";
import { checkOutcomes, checkRouting } from "./routing.ts";

const { note, warn, fail } = findings("log");

const DAYS = 7;
/** Some thousands of spawns: enough to tell, and quick however large the log is. */
const RECENT_BYTES = 4 * 1024 * 1024;
/** So many failures in a row are a fault and not a mishap. */
const LASTING_FAILURES = 3;

function failuresSinceLastSpawn({ runs, failures }: Ledger, code: string): number {
  const last = runs.reduce((latest, { spawns }) => Math.max(latest, spawns.at(-1)!.at), 0);
  return failures.filter((failure) => failure.code === code && failure.at > last).length;
}

/** Answers "why is nothing being routed?" from the errors and hold reasons of the last week. */
export function checkLog({ state, now }: Examination): Finding[] {
  const ledger = readLedger(state, { tailBytes: RECENT_BYTES });
  const { failures, byHarness, skipped } = computeStats(ledger, { days: DAYS, now });
  const errors = failures.ranked().map(([code, count]) => {
    const { cause, fix } = explainError(code);
    const report = failuresSinceLastSpawn(ledger, code) >= LASTING_FAILURES ? fail : warn;
    return report(`hook calls left unchanged in ${DAYS} days as ${cause} (${code}): ${count}`, fix);
  });
  const routing = [...byHarness].filter(([, { counts }]) => counts.spawns > 0)
    .flatMap(([harness, figures]) => [
      ...checkRouting(harness, figures),
      ...checkOutcomes(harness, figures),
    ]);
  const silence = note(
    `no spawn has reached Downshift in ${DAYS} days`,
    "Restart the agent after setup, then ask it to hand a task to a subagent.",
  );
  return [
    ...errors,
    ...skipped > 0 ? [note(`lines that are torn or malformed, and so skipped: ${skipped}`)] : [],
    ...routing.length > 0 ? routing : [silence],
  ];
}
