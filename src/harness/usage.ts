/** The kinds of token. They do not overlap, and `output` includes reasoning. */
export const TOKEN_KINDS = ["input", "output", "cacheRead", "cacheWrite"] as const;

/** A count of each kind of token. */
export type TokenCounts = Record<typeof TOKEN_KINDS[number], number>;

/** The tokens that were used on one model. */
export interface Usage extends TokenCounts {
  /** The model that the API reported. */
  model: string;
  /** Names the turn that the counts cover. Without it, they are the child's running total. */
  part?: string;
}

/** Adds up every kind of token. */
export function totalTokens({ input, output, cacheRead, cacheWrite }: TokenCounts): number {
  return input + output + cacheRead + cacheWrite;
}

/** Adds up many responses, model by model. Counts of nothing, as some gateways report, are left out. */
export function sumUsage(responses: Iterable<Usage>): Usage[] {
  const totals = new Map<string, Usage>();
  for (const usage of responses) {
    const total = totals.get(usage.model);
    if (total) { for (const kind of TOKEN_KINDS) total[kind] += usage[kind]; }
    else if (totalTokens(usage) > 0) totals.set(usage.model, { ...usage });
  }
  return [...totals.values()];
}

/** Converts counts as OpenAI's APIs give them, where `input` includes both cache counts. */
export function withoutCachedInput(usage: Usage): Usage {
  return { ...usage, input: Math.max(0, usage.input - usage.cacheRead - usage.cacheWrite) };
}
