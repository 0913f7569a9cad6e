/** The completed tasks of one arm within one session. */
export class TaskSums {
  tasks = 0;
  tokens = 0;
  /** The sum of each task's tokens squared. */
  squares = 0;

  /** Adds a task's tokens. */
  add(tokens: number): void {
    this.tasks++;
    this.tokens += tokens;
    this.squares += tokens ** 2;
  }
}

/** One session's tasks in both arms. */
export interface Cluster {
  routed: TaskSums;
  control: TaskSums;
}

/** Bounds on a relative change: -0.3 is 30% fewer tokens. */
export interface Interval {
  low: number;
  high: number;
}

/** The series of Student's 97.5% point in 1/df, fitted at one degree of freedom. */
const T_SERIES = [1.959964, 2.372271, 2.822499, 2.55585, 1.589534, 1.406];

/** Gives the 97.5% point of Student's t to within 0.5%, for one degree of freedom or more. */
export function studentT(freedom: number): number {
  return T_SERIES.reduce((sum, term, power) => sum + term / Math.max(1, freedom) ** power, 0);
}

function armTotal(clusters: Cluster[], arm: keyof Cluster): TaskSums {
  const total = new TaskSums();
  for (const { [arm]: sums } of clusters) {
    total.tasks += sums.tasks;
    total.tokens += sums.tokens;
    total.squares += sums.squares;
  }
  return total;
}

const NOTHING: Cluster = { routed: new TaskSums(), control: new TaskSums() };

function logRatio(all: Cluster, without = NOTHING): number {
  const mean = (arm: keyof Cluster) =>
    (all[arm].tokens - without[arm].tokens) / (all[arm].tasks - without[arm].tasks);
  return Math.log(mean("routed") / mean("control"));
}

/**
 * Leaves out one session at a time, so spawns of one session may be as alike as they like. The usual
 * factor of (n - 1) / n is left off, since with it a few skewed sessions give too narrow an interval.
 */
function jackknifeMargin(clusters: Cluster[], all: Cluster): number {
  const estimate = logRatio(all);
  let [variance, weights, squaredWeights] = [0, 0, 0];
  for (const cluster of clusters) {
    variance += (logRatio(all, cluster) - estimate) ** 2;
    const weight = cluster.routed.tasks / all.routed.tasks ** 2 +
      cluster.control.tasks / all.control.tasks ** 2;
    weights += weight;
    squaredWeights += weight ** 2;
  }
  // A few large sessions are worth fewer degrees of freedom than their number suggests.
  const freedom = weights ** 2 / squaredWeights - 1;
  return studentT(freedom) * Math.sqrt(variance);
}

/**
 * A small arm often has none of the rare huge tasks, and then looks steadier than it is. This margin
 * gives both arms the spread of all tasks together.
 */
function pooledMargin({ routed, control }: Cluster): number {
  const spread = ({ tasks, tokens, squares }: TaskSums) => squares / (tokens / tasks) ** 2 - tasks;
  const freedom = routed.tasks + control.tasks - 2;
  const variance = Math.max(0, spread(routed) + spread(control)) / freedom;
  return studentT(freedom) * Math.sqrt(variance * (1 / routed.tasks + 1 / control.tasks));
}

/**
 * Gives a 95% interval for routed against control in mean tokens per task, by the wider of two
 * margins. Each arm needs tasks in at least two sessions.
 */
export function changeInterval(clusters: Cluster[]): Interval {
  const all = { routed: armTotal(clusters, "routed"), control: armTotal(clusters, "control") };
  const margin = Math.max(jackknifeMargin(clusters, all), pooledMargin(all));
  return { low: Math.expm1(logRatio(all) - margin), high: Math.expm1(logRatio(all) + margin) };
}
