import type { Evidence } from "./evidence.ts";
import { findRow, type Table, ZERO_CODE } from "./table.ts";
import type { Head } from "./weights.ts";

/** A cell `n` steps from zero weighs `n * |n|` of these, so small weights keep their detail. */
export const WEIGHT_UNIT = 1 / 200;

/** Turns log-odds into a chance. */
export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** Sums the evidence into the log-odds of each head. */
export function score(evidence: Evidence, model: Table): Record<Head, number> {
  const sums = [0, 0, 0];
  evidence.forEach((value, key) => {
    const at = findRow(model, key);
    if (at < 0) return;
    for (let head = 0; head < 3; head++) {
      const steps = model.rows.charCodeAt(at + head) - ZERO_CODE;
      sums[head]! += value * steps * Math.abs(steps) * WEIGHT_UNIT;
    }
  });
  return { aboveSmall: sums[0]!, frontier: sums[1]!, risk: sums[2]! };
}
