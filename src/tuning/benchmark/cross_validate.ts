import type { Example } from "../training/example.ts";
import { splitByOwner } from "../training/folds.ts";
import { train } from "../training/train.ts";
import type { Batch } from "./compare.ts";

const FOLDS = 8;

const identity = ({ task }: Example) => task.prompt?.trim() || JSON.stringify(task);

/**
 * Splits examples by owner, and pairs each part with weights and limits that were fitted without
 * it: on the other parts, and on the tasks of `extra` that are not among the examples.
 */
export function crossValidate(
  examples: readonly Example[],
  extra: readonly Example[] = [],
): Batch[] {
  const folds = splitByOwner(examples, FOLDS);
  if (folds.length === 0) {
    throw new RangeError("Cross-validation needs tasks of two owners or more");
  }
  const judged = new Set(examples.map(identity));
  const others = extra.filter((example) => !judged.has(identity(example)));
  return folds.map(({ learn, judge }) => ({
    examples: judge,
    weights: train([...learn, ...others]),
  }));
}
