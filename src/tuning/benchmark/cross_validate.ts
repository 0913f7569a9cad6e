import type { Example } from "../training/example.ts";
import { splitByOwner } from "../training/folds.ts";
import { train } from "../training/train.ts";
import type { Batch } from "./compare.ts";

const FOLDS = 8;

/**
 * Splits examples by owner, and pairs each part with weights and limits that were fitted without
 * it: on the other parts, and on `extra`.
 */
export function crossValidate(
  examples: readonly Example[],
  extra: readonly Example[] = [],
): Batch[] {
  const folds = splitByOwner(examples, FOLDS);
  if (folds.length === 0) {
    throw new RangeError("Cross-validation needs tasks of two owners or more");
  }
  return folds.map(({ learn, judge }) => ({
    examples: judge,
    weights: train([...learn, ...extra]),
  }));
}
