import type { Example } from "./example.ts";

/** Examples to learn from, and others to be judged on. */
export interface Fold {
  learn: Example[];
  judge: Example[];
}

/**
 * Splits examples `count` ways, keeping each owner's together. The largest owners are placed first,
 * each in the emptiest fold, so the split is even and needs no random numbers. Folds with nothing
 * on one side are left out.
 */
export function splitByOwner(examples: readonly Example[], count: number): Fold[] {
  const groups = [...Map.groupBy(examples, (example) => example.owner ?? example).values()];
  const parts = Array.from({ length: count }, () => new Set<Example>());
  for (const group of groups.sort((a, b) => b.length - a.length)) {
    const emptiest = parts.reduce((best, part) => part.size < best.size ? part : best);
    for (const example of group) emptiest.add(example);
  }
  return parts
    .map((part) => ({ learn: examples.filter((example) => !part.has(example)), judge: [...part] }))
    .filter(({ learn, judge }) => learn.length > 0 && judge.length > 0);
}
