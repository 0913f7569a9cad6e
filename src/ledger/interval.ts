/** What the tasks of one arm used, in tokens or in weighted usage. */
export class TaskSums {
  /** The completed ones. */
  tasks = 0;
  amount = 0;
  #squares = 0;
  /** What failed attempts have used since the last completed task, which the next one bears. */
  #wasted = 0;

  /** Adds what one attempt used. */
  add(amount: number, { isCompleted }: { isCompleted: boolean }): void {
    this.amount += amount;
    this.#wasted += amount;
    if (!isCompleted) return;
    this.tasks++;
    this.#squares += this.#wasted ** 2;
    this.#wasted = 0;
  }

  /** Adds another session's sums. */
  addAll({ tasks, amount, squares }: TaskSums): void {
    this.tasks += tasks;
    this.amount += amount;
    this.#squares += squares;
  }

  /** The sum of each task's amount squared. */
  get squares(): number {
    return this.#squares + this.#wasted ** 2;
  }

  /** The amount for each completed task. */
  get mean(): number | undefined {
    return this.tasks > 0 ? this.amount / this.tasks : undefined;
  }
}

/** One session's tasks in both arms. */
export interface Cluster {
  routed: TaskSums;
  control: TaskSums;
}

/** Bounds on a share or on a change in one: -0.3 is 30% less. */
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
  for (const cluster of clusters) total.addAll(cluster[arm]);
  return total;
}

const NOTHING: Cluster = { routed: new TaskSums(), control: new TaskSums() };

function logRatio(all: Cluster, without = NOTHING): number {
  const mean = (arm: keyof Cluster) =>
    (all[arm].amount - without[arm].amount) / (all[arm].tasks - without[arm].tasks);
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
  const spread = ({ tasks, amount, squares }: TaskSums) => squares / (amount / tasks) ** 2 - tasks;
  const freedom = routed.tasks + control.tasks - 2;
  const variance = Math.max(0, spread(routed) + spread(control)) / freedom;
  return studentT(freedom) * Math.sqrt(variance * (1 / routed.tasks + 1 / control.tasks));
}

/** A margin below this is the noise of floating point. */
const NO_SPREAD = 1e-5;

/**
 * Gives a 95% interval for routed against control in the mean per task, by the wider of two margins.
 * Each arm needs tasks in at least two sessions. Tasks that all used the same show nothing of how
 * much the next may differ, and give none.
 */
export function changeInterval(clusters: Cluster[]): Interval | undefined {
  const all = { routed: armTotal(clusters, "routed"), control: armTotal(clusters, "control") };
  const margin = Math.max(jackknifeMargin(clusters, all), pooledMargin(all));
  if (!(margin > NO_SPREAD)) return undefined;
  return { low: Math.expm1(logRatio(all) - margin), high: Math.expm1(logRatio(all) + margin) };
}

const Z = 1.96;

/** Gives Wilson's 95% interval for a share. After seeing no hit, it does not call one impossible. */
export function shareInterval(hits: number, count: number): Interval {
  const centre = (hits + Z * Z / 2) / (count + Z * Z);
  const reach = Z * Math.sqrt(hits * (count - hits) / count + Z * Z / 4) / (count + Z * Z);
  return { low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}

type Share = [hits: number, count: number];

/** Gives Newcombe's 95% interval for one share less another. */
export function differenceInterval(first: Share, second: Share): Interval {
  const [a, b] = [first[0] / first[1], second[0] / second[1]];
  const [aroundA, aroundB] = [shareInterval(...first), shareInterval(...second)];
  return {
    low: a - b - Math.hypot(a - aroundA.low, aroundB.high - b),
    high: a - b + Math.hypot(aroundA.high - a, b - aroundB.low),
  };
}
