import {
  LONG_CONTEXT_SIZES,
  type PricedTokens,
  type WeighableTokens,
} from "../core/catalog/weighted_usage.ts";

/** The kinds of token. They do not overlap, and `output` includes reasoning. */
export const TOKEN_KINDS = ["input", "output", "cacheRead", "cacheWrite"] as const;

/** A count of each kind of token. */
export type TokenCounts = Record<typeof TOKEN_KINDS[number], number>;

/** The tokens that were used on one model. */
export interface Usage extends WeighableTokens {
  /** The model that the API reported. */
  model: string;
  /** Names the turn that the counts cover. Without it, they are the child's running total. */
  part?: string;
}

/** Adds up every kind of token. */
export function totalTokens({ input, output, cacheRead, cacheWrite }: TokenCounts): number {
  return input + output + cacheRead + cacheWrite;
}

/** Gives the size of the request that one response's counts answer. */
export function requestSize({ input, cacheRead, cacheWrite }: TokenCounts): number {
  return input + cacheRead + cacheWrite;
}

/** Marks the counts of a single request with the long-context sizes that it is above. */
export function ofOneRequest<Tokens extends PricedTokens>(
  tokens: Tokens,
  size = requestSize(tokens),
): Tokens & WeighableTokens {
  if (size <= LONG_CONTEXT_SIZES[0]) return tokens;
  const counts = addCounts(noTokens(), tokens);
  const above: WeighableTokens["above"] = {};
  for (const limit of LONG_CONTEXT_SIZES) if (size > limit) above[limit] = counts;
  return { ...tokens, above };
}

/** Makes an empty total. */
export function noTokens(): TokenCounts {
  return { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
}

/** Adds tokens to a total, in place, whatever the size of their requests. */
export function addCounts(total: PricedTokens, more: PricedTokens): PricedTokens {
  total.input += more.input;
  total.output += more.output;
  total.cacheRead += more.cacheRead;
  total.cacheWrite += more.cacheWrite;
  if (more.cacheWriteHour) total.cacheWriteHour = (total.cacheWriteHour ?? 0) + more.cacheWriteHour;
  return total;
}

/** Adds tokens to a total, in place, with their hour-long writes and long requests. */
export function addTokens(total: WeighableTokens, more: WeighableTokens): void {
  addCounts(total, more);
  for (const limit of LONG_CONTEXT_SIZES) {
    const long = more.above?.[limit];
    if (long) addCounts((total.above ??= {})[limit] ??= noTokens(), long);
  }
}

/** Adds up many responses, model by model. Counts of nothing, as some gateways report, are left out. */
export function sumUsage(responses: Iterable<Usage>): Usage[] {
  const totals = new Map<string, Usage>();
  for (const usage of responses) {
    if (totalTokens(usage) === 0) continue;
    const { model, part } = usage;
    if (!totals.has(model)) totals.set(model, { model, ...noTokens(), ...part && { part } });
    addTokens(totals.get(model)!, usage);
  }
  return [...totals.values()];
}

/** Converts counts as OpenAI's APIs give them, where `input` includes both cache counts. */
export function withoutCachedInput(usage: Usage): Usage {
  return { ...usage, input: Math.max(0, usage.input - usage.cacheRead - usage.cacheWrite) };
}
