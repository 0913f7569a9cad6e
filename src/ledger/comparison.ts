import { totalTokens } from "../harness/usage.ts";
import { changeInterval, type Cluster, type Interval, TaskSums } from "./interval.ts";
import { type Arm, UNKNOWN } from "./logged_decision.ts";
import { findRedos, type LoggedSpawn, type Run } from "./logged_spawn.ts";
import { shareOf, Tally } from "./tally.ts";

/** The spawns that were assigned to one arm, whatever then became of them. */
export class Group {
  spawns = 0;
  /** Completed, error or interrupted. */
  ended = 0;
  /** Error or interrupted. */
  failed = 0;
  /** Completed, with tokens observed. */
  completed = 0;
  /** Failed, and followed by a redo. */
  reworked = 0;
  /** The sessions that have a completed task. */
  sessions = 0;
  /** The tokens of completed and of reworked spawns, and the same by the tier that they ran on. */
  tokens = 0;
  readonly tiers = new Tally();

  /** Reworked over ended. */
  get reworkRate(): number | undefined {
    return shareOf(this.reworked, this.ended);
  }

  /** Tokens over completed tasks. */
  get tokensPerTask(): number | undefined {
    return shareOf(this.tokens, this.completed);
  }

  /** The share of the tokens that ran on frontier models. */
  get frontierShare(): number | undefined {
    return shareOf(this.tiers.of("frontier"), this.tokens);
  }

  /**
   * Adds one session's spawns of this arm. A failed attempt is charged to its own arm, though its
   * redo may be drawn for the other: else the control group would pay for routing's failures.
   */
  addSession(spawns: LoggedSpawn[], redos: Map<LoggedSpawn, LoggedSpawn>): TaskSums {
    const sums = new TaskSums();
    let wasted = 0;
    for (const spawn of spawns) {
      const { status, hasFailed, tokens } = spawn;
      this.spawns++;
      if (hasFailed || status === "completed") this.ended++;
      if (hasFailed) this.failed++;
      if (redos.has(spawn)) {
        this.reworked++;
        wasted += this.#charge(spawn);
      } else if (status === "completed" && tokens) {
        sums.add(this.#charge(spawn) + wasted);
        wasted = 0;
      }
    }
    sums.tokens += wasted;
    sums.squares += wasted ** 2;
    this.completed += sums.tasks;
    if (sums.tasks > 0) this.sessions++;
    return sums;
  }

  #charge({ usage, decision, tokens = 0 }: LoggedSpawn): number {
    for (const part of usage) {
      this.tiers.add((part.ran ?? decision.final)?.tier ?? UNKNOWN, totalTokens(part));
    }
    this.tokens += tokens;
    return tokens;
  }
}

/** Both arms, and their tokens session by session. */
export interface Groups extends Record<Arm, Group> {
  clusters: Cluster[];
}

/** Sorts the spawns since some time into their arms. Paused and no-route spawns have none. */
export function groupByArm(runs: Run[], since: number): Groups {
  const groups: Groups = { routed: new Group(), control: new Group(), clusters: [] };
  for (const run of runs) {
    const redos = findRedos(run);
    const add = (arm: Arm) => {
      const spawns = run.spawns.filter(({ decision, at }) => decision.arm === arm && at >= since);
      return groups[arm].addSession(spawns, redos);
    };
    const cluster = { routed: add("routed"), control: add("control") };
    if (cluster.routed.tokens + cluster.control.tokens > 0) groups.clusters.push(cluster);
  }
  return groups;
}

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
