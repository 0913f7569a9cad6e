import type { Example } from "./example.ts";
import type { Schedule } from "./fit_model.ts";
import { splitByOwner } from "./folds.ts";
import { measure, type Measures } from "./measures.ts";
import { runExamples } from "./run.ts";
import { train } from "./train.ts";

/**
 * Trains without about `share` of the examples, and measures the result on those. Gives nothing
 * where the share is 0 or all the examples have one owner.
 */
export function validate(
  examples: readonly Example[],
  { share, ...schedule }: Schedule & { share: number },
): { count: number; measures: Measures } | undefined {
  if (share * examples.length < 1) return undefined;
  const [fold] = splitByOwner(examples, Math.round(1 / share));
  if (!fold) return undefined;
  const weights = train(fold.learn, schedule);
  return { count: fold.judge.length, measures: measure(runExamples(fold.judge, { weights })) };
}
