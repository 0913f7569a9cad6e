import { quantile, shuffle } from "simple-statistics";
import { table } from "../../src/system/terminal/layout.ts";
import { Random } from "../support/random.ts";

/**
 * Times several async actions in turn, round after round, so that noise falls on all alike.
 * Returns each one's p50 and p95 in milliseconds, by name.
 */
export async function interleave(actions, { rounds, warmUp = 3 }) {
  const names = Object.keys(actions);
  const random = new Random(1);
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = -warmUp; round < rounds; round++) {
    // What ran just before an action decides how warm its caches are, so the order changes.
    for (const name of shuffle(names, () => random.uniform())) {
      const start = performance.now();
      await actions[name]();
      if (round >= 0) samples[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(
    names.map((
      name,
    ) => [name, { p50: quantile(samples[name], 0.5), p95: quantile(samples[name], 0.95) }]),
  );
}

/** Prints timings, each as a multiple of the baseline that `baselineOf(name)` names, if any. */
export function printTimings(timings, baselineOf = () => undefined) {
  const rows = Object.entries(timings).map(([name, { p50, p95 }]) => {
    const baseline = baselineOf(name);
    const ratio = baseline && baseline !== name
      ? `${(p50 / timings[baseline].p50).toFixed(2)} × ${baseline}`
      : "";
    return [name, p50.toFixed(2), p95.toFixed(2), ratio];
  });
  console.log(table([["", "p50 ms", "p95 ms", "p50 ratio"], ...rows], { right: [1, 2] }));
}
