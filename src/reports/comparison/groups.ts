import { totalTokens } from "../../harness/usage.ts";
import { shareOf, Tally } from "../figures/tally.ts";
import { type Arm, UNKNOWN } from "../history/logged_decision.ts";
import { findRedos, type LoggedSpawn, type Run } from "../history/logged_spawn.ts";
import { type Cluster, TaskSums } from "./interval.ts";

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
