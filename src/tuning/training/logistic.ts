import { sigmoid } from "../../classify/score.ts";

/** One example as a sparse vector. */
export interface Row {
  columns: Int32Array;
  values: Float64Array;
}

/** Options for {@link fitLogistic}. */
export interface FitOptions {
  columnCount: number;
  /** The right answer for each row. */
  targets: readonly boolean[];
  /** How much each row counts. */
  importances: readonly number[];
  /** The strength of the pull of every weight toward zero. */
  penalty: number;
  epochs: number;
}

/**
 * Fits an L2-penalised logistic regression by coordinate ascent on its dual, which needs no
 * learning rate and no random numbers: the same rows always give the same weights.
 */
export function fitLogistic(rows: readonly Row[], options: FitOptions): Float64Array {
  const { columnCount, targets, importances, penalty, epochs } = options;
  const weights = new Float64Array(columnCount);
  const residuals = new Float64Array(rows.length);
  const norms = rows.map(({ values }) => values.reduce((sum, value) => sum + value * value, 0));
  for (let step = 0; step < epochs * rows.length; step++) {
    // A large prime stride visits every row once an epoch, with like rows far apart.
    const i = step * 1_000_003 % rows.length;
    const { columns, values } = rows[i]!;
    let logit = 0;
    for (let j = 0; j < columns.length; j++) logit += weights[columns[j]!]! * values[j]!;
    const reach = importances[i]! / penalty;
    const error = Number(targets[i]) - sigmoid(logit) - residuals[i]!;
    const change = error / (1 + reach * norms[i]! / 4);
    residuals[i]! += change;
    for (let j = 0; j < columns.length; j++) weights[columns[j]!]! += change * reach * values[j]!;
  }
  return weights;
}
