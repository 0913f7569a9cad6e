import type { Evidence } from "./evidence.ts";
import { findRow, type Table, ZERO_CODE } from "./table.ts";

/**
 * What the model scores, in the order of a row's cells. `problem` is a bug report or a coding
 * puzzle: those share their words with look-ups but are never small, so they are scored apart.
 */
export const HEADS = [
  "aboveSmall",
  "problem",
  "frontier",
  "risk",
  "bayesMid",
  "bayesFrontier",
] as const;

/** Log-odds: four from logistic regressions, and naive Bayes's for each tier against small. */
export type Scores = Record<typeof HEADS[number], number>;

/** A cell `n` steps from zero weighs `n * |n|` of these, so small weights keep their detail. */
export const WEIGHT_UNIT = 1 / 300;

/** Turns log-odds into a chance. */
export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** Returns the log-odds that a task needs more than small, for either reason. */
export function oddsAboveSmall({ aboveSmall, problem }: Scores): number {
  return Math.max(aboveSmall, problem);
}

/** Sums the evidence into scores. */
export function score(evidence: Evidence, model: Table): Scores {
  const { rows } = model;
  const sums = [0, 0, 0, 0, 0, 0];
  evidence.forEach((value, key) => {
    const at = findRow(model, key);
    for (let head = 0; at >= 0 && head < sums.length; head++) {
      const steps = rows.charCodeAt(at + head) - ZERO_CODE;
      sums[head]! += value * WEIGHT_UNIT * (steps < 0 ? -steps * steps : steps * steps);
    }
  });
  const [aboveSmall, problem, frontier, risk, bayesMid, bayesFrontier] = sums;
  return { aboveSmall, problem, frontier, risk, bayesMid, bayesFrontier } as Scores;
}
