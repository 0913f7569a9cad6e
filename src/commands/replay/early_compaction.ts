import type { Levers } from "../../harness/history.ts";
import type { PastRequest } from "../../harness/history_requests.ts";
import { noTokens, ofOneRequest, requestSize, type Usage } from "../../harness/usage.ts";
import type { Prices } from "./prices.ts";

/** The windows that are tried, largest first. */
export const WINDOWS = [350_000, 300_000, 250_000, 200_000, 150_000, 120_000];

/** What a compaction writes, and what the context then holds besides what it started with. */
const SUMMARY_OUTPUT = 8_000;
const SUMMARY_TOKENS = 30_000;
const LARGEST_START = 60_000;
/** A request under this share of the one before follows a real compaction. */
const REAL_COMPACTION = 0.6;

const IDLE_MS = 55 * 60_000;

/** The weighted usage of some conversations, and how often they were compacted. */
export interface Simulated {
  weight: number;
  compactions: number;
}

/** One step of a conversation. A step outside the period, or one that is a copy, costs nothing. */
export interface Step extends PastRequest {
  /** Absent if it costs nothing, or has no price. */
  weight?: number;
}

/** Takes the oldest tokens out of a request: those read from the cache, then those written anew. */
function shortened(usage: Usage, dropped: number): Usage {
  const fromRead = Math.min(dropped, usage.cacheRead);
  const fromWrite = Math.min(dropped - fromRead, usage.cacheWrite);
  const cacheWrite = usage.cacheWrite - fromWrite;
  return ofOneRequest({
    model: usage.model,
    input: Math.max(0, usage.input - (dropped - fromRead - fromWrite)),
    output: usage.output,
    cacheRead: usage.cacheRead - fromRead,
    cacheWrite,
    cacheWriteHour: Math.min(usage.cacheWriteHour ?? 0, cacheWrite),
  });
}

/** The summary reads the context from the cache, or writes it anew if that has gone cold. */
function compaction(
  usage: Usage,
  { context, isWarm }: { context: number; isWarm: boolean },
): Usage {
  const cacheWrite = SUMMARY_TOKENS + (isWarm ? 0 : context);
  return ofOneRequest({
    ...noTokens(),
    model: usage.model,
    output: SUMMARY_OUTPUT,
    cacheRead: isWarm ? context : 0,
    cacheWrite,
    cacheWriteHour: usage.cacheWriteHour ? cacheWrite : 0,
  });
}

/** Walks one conversation as if it had been compacted at a window, and adds its cost to `total`. */
export function simulate(
  steps: Step[],
  { window, lever: { usualWindow, margin, idleAbove = Infinity }, prices, total }: {
    window: number;
    lever: NonNullable<Levers["compaction"]>;
    prices: Prices;
    total: Simulated;
  },
): void {
  let [restart, dropped] = [0, 0];
  let previous: Step | undefined;
  for (const step of steps) {
    const { usage, time, weight, isAside } = step;
    if (isAside) {
      total.weight += weight ?? 0;
      continue;
    }
    const size = requestSize(usage);
    restart ||= Math.min(size, LARGEST_START) + SUMMARY_TOKENS;
    if (previous && size < requestSize(previous.usage) * REAL_COMPACTION) dropped = 0;
    dropped = Math.min(dropped, Math.max(0, size - restart));
    const context = size - dropped;
    const wasIdle = context > idleAbove && Boolean(previous?.usage.cacheWriteHour) &&
      time - previous!.time > IDLE_MS;
    previous = step;
    const limit = Math.min(window, usualWindow(prices.model(usage.model).window)) - margin;
    if (wasIdle || (context > limit && restart < limit)) {
      if (weight !== undefined) {
        const isWarm = wasIdle || usage.cacheRead >= size / 2;
        total.weight += prices.weigh(compaction(usage, { context, isWarm })) ?? 0;
        total.compactions++;
      }
      dropped = size - restart;
    }
    if (weight === undefined) continue;
    total.weight += dropped > 0 ? prices.weigh(shortened(usage, dropped)) ?? 0 : weight;
  }
}
