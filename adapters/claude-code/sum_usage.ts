import type { Usage } from "../adapter.ts";

const COUNTS = ["input", "output", "cacheRead", "cacheWrite"] as const;

/** Adds up the tokens of many responses, model by model. */
export function sumUsage(responses: Iterable<Usage>): Usage[] {
  const totals = new Map<string, Usage>();
  for (const usage of responses) {
    const total = totals.get(usage.model);
    if (!total) totals.set(usage.model, { ...usage });
    else for (const key of COUNTS) total[key] += usage[key];
  }
  return [...totals.values()];
}
