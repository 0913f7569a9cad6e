import { explainReason } from "../../core/route/reasons.ts";
import type { Figures } from "../../ledger/figures.ts";
import { type Ledger, readLedger } from "../../ledger/ledger.ts";
import { computeStats, endObservation } from "../../ledger/stats.ts";
import { explainError } from "../../system/hook_error.ts";
import type { Examination } from "./examination.ts";
import { type Finding, findings } from "./finding.ts";
import { errorFix, holdFix } from "./fixes.ts";

const MOST_CAUSES = 4;

const UNHELD_CAUSES = {
  observed: { cause: "the task needed the model that it had", fix: undefined },
  paused: { cause: explainReason("PAUSED"), fix: "Run: downshift session --resume" },
  control: {
    cause: "the spawn was in the control group, or routing was off",
    fix: "See control_share and no_route in `downshift config`.",
  },
};

/** Says how many of a harness's recent spawns moved, and what kept the others. */
export function checkRouting(harness: string, { counts }: Figures): Finding[] {
  const { ok, note, warn } = findings("routing", harness);
  const { spawns, states, moves: { holds } } = counts;
  const moved = states.of("switched") + states.of("blocked");
  const causes = [
    ...[...holds].map(([code, count]) => (
      { count, code, cause: explainReason(code), fix: holdFix(code, harness) }
    )),
    ...Object.entries(UNHELD_CAUSES).map(([state, cause]) => ({
      count: states.of(state),
      code: undefined,
      ...cause,
    })),
  ].filter(({ count }) => count > 0).sort((a, b) => b.count - a.count).slice(0, MOST_CAUSES);
  const explained = causes.map(({ count, code, cause, fix }) => {
    const message = `${harness}: ${count} of ${spawns} were ${
      code ? "held" : "not moved"
    }: ${cause}`;
    if (count * 2 <= spawns && moved > 0) return { ...ok(message), code };
    return { ...fix ? warn(message, fix) : note(message), code };
  });
  const summary = `${harness}: ${moved} of ${spawns} recent spawns were moved`;
  return moved > 0 ? [...explained, ok(summary)] : [note(summary), ...explained];
}

/** Checks that a harness obeys our rewrites, decides each spawn once, and reports children's ends. */
export function checkOutcomes(harness: string, figures: Figures): Finding[] {
  const { ok, note, warn } = findings("outcomes", harness);
  const { rewrites: { written, honoured, refuted }, decidedTwice } = figures.counts;
  const obeyed = `${harness}: ${honoured} of ${written} moves were seen to take effect`;
  const ends = {
    observed: ok(`${harness}: completion is measurable`),
    unobserved: note(`${harness} reports no child's end, so completion is not measurable`),
    none_in_window: warn(
      `${harness}: no child's end has been seen, so completion is not measurable yet`,
      `Let a subagent finish. If this stays, run: downshift setup ${harness}`,
    ),
  };
  return [
    decidedTwice > 0 && warn(
      `${harness}: spawns that two hooks decided: ${decidedTwice}`,
      "Remove the second hook; run `downshift doctor` in that project to find it.",
    ),
    ends[endObservation(harness, figures)],
    written > 0 && (refuted === 0 ? ok(obeyed) : warn(
      `${obeyed}, and ${refuted} ran on another model`,
      "Look for another hook that rewrites spawns, or a setting or plan that limits the models.",
    )),
  ].filter((finding) => finding !== false);
}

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

const ledgers = new WeakMap<Examination, Ledger>();

/** Reads the end of the log, once for each examination. */
export function recentLedger(examination: Examination): Ledger {
  const ledger = ledgers.get(examination) ??
    readLedger(examination.state, { tailBytes: RECENT_BYTES });
  ledgers.set(examination, ledger);
  return ledger;
}

/** Answers "why is nothing being routed?" from the errors and hold reasons of the last week. */
export function checkLog(examination: Examination): Finding[] {
  const { now } = examination;
  const ledger = recentLedger(examination);
  const { failures, byHarness, skipped } = computeStats(ledger, { days: DAYS, now });
  const errors = failures.ranked().map(([code, count]) => {
    const report = failuresSinceLastSpawn(ledger, code) >= LASTING_FAILURES ? fail : warn;
    const message = `hook calls left unchanged in ${DAYS} days as ${explainError(code)}: ${count}`;
    return { ...report(message, errorFix(code)), code };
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
