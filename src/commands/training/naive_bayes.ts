import type { FitOptions, Row } from "./logistic.ts";

/** What is added to every count, so that evidence never seen in a class does not rule it out. */
const SMOOTHING = 0.1;

/** Returns the log-chance of each column under multinomial naive Bayes, for the target rows. */
export function fitNaiveBayes(rows: readonly Row[], options: FitOptions): Float64Array {
  const counts = new Float64Array(options.columnCount).fill(SMOOTHING);
  rows.forEach(({ columns, values, importance }, i) => {
    const weight = importance * options.targets[i]!;
    for (let j = 0; j < columns.length; j++) counts[columns[j]!]! += weight * values[j]!;
  });
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.map((count) => Math.log(count / total));
}
