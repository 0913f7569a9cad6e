import type { Usage } from "../adapter.ts";

/** One response's tokens as OpenAI's APIs count them: `input` includes both cache counts. */
export type InclusiveUsage = Omit<Usage, "part">;

/** Adds a response to a child's totals, which have one entry for each model and do not overlap. */
export function addUsage(totals: Usage[], response: InclusiveUsage): void {
  const { model, input, output, cacheRead, cacheWrite } = response;
  let total = totals.find((usage) => usage.model === model);
  if (!total) totals.push(total = { model, input: 0, output: 0, cacheRead: 0, cacheWrite: 0 });
  total.input += Math.max(0, input - cacheRead - cacheWrite);
  total.output += output;
  total.cacheRead += cacheRead;
  total.cacheWrite += cacheWrite;
}
