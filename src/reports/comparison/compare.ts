import type { Arm } from "../history/logged_decision.ts";
import type { Run } from "../history/logged_spawn.ts";
import { type Group, groupByArm } from "./groups.ts";
import { changeInterval, type Interval } from "./interval.ts";

/** The completed tasks that each arm needs before a difference is given. */
export const LEAST_COMPLETED = 20;

/** The sessions that each arm needs before an interval is given. */
const LEAST_SESSIONS = 4;

/** The arms, in the order in which views show them. */
export const ARMS: readonly Arm[] = ["routed", "control"];

/** Routed spawns against the control group. */
export interface Comparison extends Record<Arm, Group> {
  /** The relative change in tokens per completed task, given enough tasks. */
  change?: number;
  /** Its 95% interval, given enough sessions too. */
  interval?: Interval;
  verdict:
    | "not enough data"
    | "too few sessions"
    | "no clear difference"
    | "fewer tokens"
    | "more tokens";
  /** What is still missing. */
  needs: Record<Arm, number> & { sessions: number };
}

function verdictOf({ low, high }: Interval): Comparison["verdict"] {
  if (high < 0) return "fewer tokens";
  return low > 0 ? "more tokens" : "no clear difference";
}

/** Compares the arms over the spawns since some time. */
export function compareArms(runs: Run[], since: number): Comparison {
  const { routed, control, clusters } = groupByArm(runs, since);
  const needs = {
    routed: Math.max(0, LEAST_COMPLETED - routed.completed),
    control: Math.max(0, LEAST_COMPLETED - control.completed),
    sessions: Math.max(0, LEAST_SESSIONS - Math.min(routed.sessions, control.sessions)),
  };
  const groups = { routed, control, needs };
  if (needs.routed + needs.control > 0) return { ...groups, verdict: "not enough data" };
  const change = routed.tokensPerTask! / control.tokensPerTask! - 1;
  if (needs.sessions > 0) return { ...groups, change, verdict: "too few sessions" };
  const interval = changeInterval(clusters);
  return { ...groups, change, interval, verdict: verdictOf(interval) };
}

/** Estimates how many more completed subagents fill both arms. With an arm switched off, none can. */
export function subagentsNeeded({ needs }: Comparison, controlShare: number): number | undefined {
  const draws = (missing: number, share: number) => missing > 0 ? missing / share : 0;
  const most = Math.max(draws(needs.routed, 1 - controlShare), draws(needs.control, controlShare));
  return Number.isFinite(most) ? Math.round(most) : undefined;
}
