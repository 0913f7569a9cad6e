import { sigmoid } from "../../core/classify/score.ts";
import { mix } from "../../core/classify/words.ts";

/** One example as a sparse vector. */
export interface Row {
  columns: Int32Array;
  values: Float64Array;
  /** How much the example counts. */
  importance: number;
}

/** Options for {@link fitLogistic}. */
export interface FitOptions {
  columnCount: number;
  /** The right chance for each row. */
  targets: readonly number[];
  /** Passes over the rows. */
  epochs?: number;
  /** The share of each safe step that is taken, up to 1. */
  learningRate?: number;
}

/** The strength of the pull of every weight toward zero. */
const PENALTY = 0.7;

/** Reorders in place. Hashes stand in for random numbers, so every run gives the same order. */
function shuffle(order: number[], seed: number): void {
  for (let i = order.length - 1; i > 0; i--) {
    const j = mix(mix(seed, i), seed) % (i + 1);
    [order[i], order[j]] = [order[j]!, order[i]!];
  }
}

/**
 * Fits an L2-penalised logistic regression by coordinate ascent on its dual. It cannot diverge and
 * uses no random numbers, so the same rows always give the same weights.
 */
export function fitLogistic(rows: readonly Row[], options: FitOptions): Float64Array {
  const { columnCount, targets, epochs = 10, learningRate = 1 } = options;
  const weights = new Float64Array(columnCount);
  const residuals = new Float64Array(rows.length);
  const norms = rows.map(({ values }) => values.reduce((sum, value) => sum + value * value, 0));
  const order = rows.map((_, i) => i);
  for (let step = 0; step < epochs * rows.length; step++) {
    if (step % rows.length === 0) shuffle(order, step);
    const i = order[step % rows.length]!;
    const { columns, values, importance } = rows[i]!;
    let logit = 0;
    for (let j = 0; j < columns.length; j++) logit += weights[columns[j]!]! * values[j]!;
    const reach = importance / PENALTY;
    const error = targets[i]! - sigmoid(logit) - residuals[i]!;
    const change = learningRate * error / (1 + reach * norms[i]! / 4);
    residuals[i]! += change;
    for (let j = 0; j < columns.length; j++) weights[columns[j]!]! += change * reach * values[j]!;
  }
  return weights;
}
