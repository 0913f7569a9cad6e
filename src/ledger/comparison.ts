import { Group, type Measure, type Reviewed } from "./group.ts";
import { changeInterval, type Cluster, differenceInterval, type Interval } from "./interval.ts";
import type { Ledger } from "./ledger.ts";
import type { Arm } from "./logged_decision.ts";
import { findRedos, type Run } from "./logged_spawn.ts";
import { findRepeats } from "./repeats.ts";

/** The completed tasks that each arm needs before a difference is given. */
export const LEAST_COMPLETED = 20;

/** The sessions that each arm needs before an interval is given. */
const LEAST_SESSIONS = 4;

/** The arms, in the order in which views show them. */
export const ARMS: readonly Arm[] = ["routed", "control"];

/** Routed against control, in one measure. */
export interface Effect {
  /** The relative change for each completed task, given enough tasks. */
  change?: number;
  /** Its 95% interval, given enough sessions too, and tasks that differ at all. */
  interval?: Interval;
  verdict: "not enough data" | "too few sessions" | "no clear difference" | "less" | "more";
  /** The sessions in which each arm has a completed task. */
  sessions: Record<Arm, number>;
  /** What is still missing. */
  needs: Record<Arm, number> & { sessions: number };
}

/** The spawns that routing would move: those that it moved, against those left alone at random. */
export interface Comparison extends Record<Arm, Group>, Record<Measure, Effect> {
  /** The other spawns of both arms, whose model would have stayed anyway. */
  notCompared: number;
  /** The 95% interval of the routed share with trouble, less the control share. */
  trouble?: Interval;
}

/** A change below this is the noise of floating point. */
const NO_CHANGE = 1e-9;

function verdictOf({ low, high }: Interval): Effect["verdict"] {
  if (high < -NO_CHANGE) return "less";
  return low > NO_CHANGE ? "more" : "no clear difference";
}

function estimate(clusters: Cluster[], { routed, control }: Cluster): Effect {
  const sessionsOf = (arm: Arm) => clusters.filter((cluster) => cluster[arm].tasks > 0).length;
  const sessions = { routed: sessionsOf("routed"), control: sessionsOf("control") };
  const needs = {
    routed: Math.max(0, LEAST_COMPLETED - routed.tasks),
    control: Math.max(0, LEAST_COMPLETED - control.tasks),
    sessions: Math.max(0, LEAST_SESSIONS - Math.min(sessions.routed, sessions.control)),
  };
  const change = routed.mean! / control.mean! - 1;
  if (needs.routed + needs.control > 0 || !Number.isFinite(change)) {
    return { sessions, needs, verdict: "not enough data" };
  }
  if (needs.sessions > 0) return { sessions, needs, change, verdict: "too few sessions" };
  const interval = changeInterval(clusters);
  const verdict = verdictOf(interval ?? { low: change, high: change });
  return { sessions, needs, change, interval, verdict };
}

/**
 * Compares the arms over the spawns since some time. Whether a spawn would move is settled before
 * its arm is drawn, so leaving out the others keeps the comparison fair.
 */
export function compareArms(
  runs: Run[],
  { since, reviews = new Map(), includes = () => true }:
    & { since: number; reviews?: Reviewed }
    & Pick<Ledger, "includes">,
): Comparison {
  const groups = { routed: new Group(), control: new Group() };
  const clusters: Record<Measure, Cluster[]> = { weighted: [], tokens: [] };
  let notCompared = 0;
  for (const run of runs) {
    const drawn = run.spawns.filter((spawn) =>
      spawn.decision.arm && spawn.at >= since && includes(spawn)
    );
    const compared = drawn.filter(({ decision }) => decision.wouldMove);
    notCompared += drawn.length - compared.length;
    if (compared.length === 0) continue;
    const sequels = { redos: findRedos(run), repeats: findRepeats(run), reviews };
    const add = (arm: Arm) =>
      groups[arm].addSession(compared.filter(({ decision }) => decision.arm === arm), sequels);
    const [routed, control] = [add("routed"), add("control")];
    for (const measure of ["weighted", "tokens"] as const) {
      if (routed[measure].amount + control[measure].amount === 0) continue;
      clusters[measure].push({ routed: routed[measure], control: control[measure] });
    }
  }
  const { routed, control } = groups;
  const effect = (measure: Measure) =>
    estimate(clusters[measure], {
      routed: routed.totals[measure],
      control: control.totals[measure],
    });
  const trouble = Math.min(routed.judged, control.judged) >= LEAST_COMPLETED
    ? differenceInterval([routed.troubled, routed.judged], [control.troubled, control.judged])
    : undefined;
  return {
    ...groups,
    weighted: effect("weighted"),
    tokens: effect("tokens"),
    notCompared,
    trouble,
  };
}

/**
 * Estimates how many more subagents fill both arms, given the share that would move so far. With an
 * arm switched off, none can.
 */
export function subagentsNeeded(comparison: Comparison, controlShare: number): number | undefined {
  const { routed, control, notCompared, tokens: { needs } } = comparison;
  const compared = routed.spawns + control.spawns;
  const moving = compared > 0 ? compared / (compared + notCompared) : 1;
  const draws = (missing: number, share: number) => missing > 0 ? missing / share / moving : 0;
  const most = Math.max(draws(needs.routed, 1 - controlShare), draws(needs.control, controlShare));
  return Number.isFinite(most) ? Math.round(most) : undefined;
}
