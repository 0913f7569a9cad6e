import type { Stats } from "../../ledger/stats.ts";
import { MORE_TOKENS } from "../../ledger/weighted_sum.ts";
import { explainError } from "../../system/hook_error.ts";
import { counted, percent, periodName } from "../../system/terminal/format.ts";

/** What the figures are and are not. Every report that shows them says this. */
export const CAVEAT = "Weighted usage is tokens times today's list price of their model's " +
  `family. It is not a bill. The low end of a range allows a moved child ${MORE_TOKENS} times the ` +
  "tokens. Only subagents are counted: `downshift replay` gives their share of all your usage.";

/** The caveat for a view with one line to spare. */
export const SHORT_CAVEAT = "Subagents only, weighted by list price; not a bill.";

/** What to do when the log holds no spawn. */
export const FIRST_STEPS = "Run `downshift setup`, then have your coding agent delegate a task " +
  "to a subagent. `downshift doctor` checks the hooks, and `downshift replay` shows what routing " +
  "would have done with your past sessions.";

const MOST_UNKNOWN = 0.25;

/** Says why a period has nothing to show and what to do, or gives undefined if it has something. */
export function emptyAdvice({ all, earlierSpawns, period, skipped }: Stats): string | undefined {
  if (all.counts.spawns > 0 || all.tokens.records > 0) return undefined;
  if (earlierSpawns === 0 && skipped > 0) {
    return "No subagent could be read. A log is UTF-8 with one JSON record a line, as the hooks " +
      "write it: check the path, or run `downshift doctor`.";
  }
  if (earlierSpawns === 0) return `No subagent has been recorded yet. ${FIRST_STEPS}`;
  return `No subagent was recorded in the ${periodName(period.days)}. ` +
    `Add --days=0 to see ${counted(earlierSpawns, "earlier one")}.`;
}

/** Tells of lines that could not be read, if there were any. */
export function skippedNote(skipped: number): string | undefined {
  return skipped > 0 ? `Skipped ${counted(skipped, "torn or malformed line")}.` : undefined;
}

/** Warns when so many decisions had an unknown model that the figures understate the work. */
export function unknownCaution({ all: { counts } }: Stats): string | undefined {
  const unknown = counts.shifts.of("unknown");
  if (unknown <= counts.decisions * MOST_UNKNOWN) return undefined;
  return `Caution: the current model was unknown in ${unknown} of ${
    counted(counts.decisions, "decision")
  }, so their tokens cannot be attributed. Run \`downshift doctor\` to see why.`;
}

function unpricedNote({ all: { tokens: { buckets } } }: Stats): string | undefined {
  const share = buckets.weighted.unpricedTokens / buckets.all.total;
  if (!(share > 0)) return undefined;
  return `Weighted usage leaves out ${percent(share)} of the tokens, whose models have no price.`;
}

/** Lists everything that a reader should know before trusting a period's figures. */
export function warnings(stats: Stats): string[] {
  const failures = stats.failures.ranked().map(([code, count]) =>
    `${count} as ${explainError(code)}`
  ).join("; ");
  return [
    unknownCaution(stats),
    unpricedNote(stats),
    failures && `Hook errors left a call unchanged: ${failures}. Run \`downshift doctor\`.`,
    skippedNote(stats.skipped),
  ].filter((warning): warning is string => Boolean(warning));
}
