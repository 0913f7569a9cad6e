import type { Figures } from "../../reports/figures/figures.ts";
import { endObservation } from "../../reports/figures/stats.ts";
import { explainReason } from "../../route/explain_reason.ts";
import { type Finding, findings } from "../finding.ts";
import { holdFix } from "../fixes.ts";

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
  const { ok, note, warn } = findings("routing");
  const { spawns, states, holds } = counts;
  const moved = states.of("switched") + states.of("blocked");
  const causes = [
    ...[...holds].map(([code, count]) => (
      { count, cause: `${explainReason(code)} (${code})`, fix: holdFix(code, harness) }
    )),
    ...Object.entries(UNHELD_CAUSES).map(([state, cause]) => ({
      count: states.of(state),
      ...cause,
    })),
  ].filter(({ count }) => count > 0).sort((a, b) => b.count - a.count).slice(0, MOST_CAUSES);
  const explained = causes.map(({ count, cause, fix }) => {
    const message = `${harness}: ${count} of ${spawns} kept their model: ${cause}`;
    if (count * 2 <= spawns && moved > 0) return ok(message);
    return fix ? warn(message, fix) : note(message);
  });
  const summary = `${harness}: ${moved} of ${spawns} recent spawns were routed`;
  return moved > 0 ? [...explained, ok(summary)] : [note(summary), ...explained];
}

/** Checks that a harness obeys our rewrites, decides each spawn once, and reports children's ends. */
export function checkOutcomes(harness: string, figures: Figures): Finding[] {
  const { ok, note, warn } = findings("outcomes");
  const { rewrites: { written, honoured, refuted }, decidedTwice } = figures.counts;
  const obeyed = `${harness}: ${honoured} of ${written} rewrites were seen to be honoured`;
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
