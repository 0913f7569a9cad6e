import type { Prices } from "./catalog.ts";
import type { Model } from "./model.ts";

/** Counts of tokens. The first four kinds do not overlap, and `output` includes reasoning. */
export interface PricedTokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour. */
  cacheWriteHour?: number;
}

/** The request sizes above which some models charge more. */
export const LONG_CONTEXT_SIZES = [100_000, 200_000, 272_000] as const;

/** The tokens of any number of requests, with enough detail to price them on any model. */
export interface WeighableTokens extends PricedTokens {
  /** For each of `LONG_CONTEXT_SIZES`, the part of the tokens that is from requests above it. */
  above?: Record<number, PricedTokens>;
}

/** An hour-long write costs twice the input price, wherever it is offered. */
const HOUR_WRITE_RATE = 2;
/** What a cache read usually costs, for a row that gives only input and output prices. */
const USUAL_READ_RATE = 0.1;

/** Weighs the tokens that a model reads. */
function promptWeight(tokens: PricedTokens, prices: Prices): number {
  const { input = 0, cache_read = input * USUAL_READ_RATE, cache_write = input } = prices;
  const hour = tokens.cacheWriteHour ?? 0;
  return tokens.input * input + tokens.cacheRead * cache_read +
    (tokens.cacheWrite - hour) * cache_write + hour * input * HOUR_WRITE_RATE;
}

/**
 * Weighs tokens by today's list price of a model's family. The result serves only for shares and
 * ratios. It is undefined for a model with no price, whose usage is unknown and not zero. Give
 * `requestSize` where the tokens are those of one request.
 */
export function weightedUsage(
  tokens: WeighableTokens,
  model: Model,
  requestSize = 0,
): number | undefined {
  const prices = model.familyPrices ?? model;
  const { input, output, long_context: long } = prices;
  if (input === undefined || output === undefined) return undefined;
  const weight = promptWeight(tokens, prices) + tokens.output * output;
  if (!long || input === 0) return weight;
  const size = LONG_CONTEXT_SIZES.findLast((size) => size <= long.above) ?? LONG_CONTEXT_SIZES[0];
  const inLong = requestSize > size ? tokens : tokens.above?.[size];
  if (!inLong) return weight;
  // A long request's cache prices rise in step with its input price.
  return weight + promptWeight(inLong, prices) * (long.input / input - 1) +
    inLong.output * (long.output - output);
}
