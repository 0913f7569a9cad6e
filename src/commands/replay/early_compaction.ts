import type { Model } from "../../core/catalog/model.ts";
import { weightedUsage } from "../../core/catalog/weighted_usage.ts";
import type { Levers } from "../../harness/history.ts";
import type { PastRequest } from "../../harness/history_requests.ts";

/** The windows that are tried, largest first. */
export const WINDOWS = [350_000, 300_000, 250_000, 200_000, 150_000];

/** What a compaction writes, and what the context then holds besides what it started with. */
const SUMMARY_OUTPUT = 8_000;
const SUMMARY_TOKENS = 30_000;
const LARGEST_START = 60_000;
/** A request under this share of the one before follows a real compaction. */
const REAL_COMPACTION = 0.6;
/** The request that passes a limit is never sent, so the last one seen may be this far short of it. */
const NEAR_LIMIT = 0.9;

const IDLE_MS = 55 * 60_000;

/** The weighted usage of some conversations, and how often they were compacted. */
export interface Simulated {
  weight: number;
  compactions: number;
}

/** One request of a conversation, with its size. */
export interface Step extends Omit<PastRequest, "key"> {
  model: Model;
  size: number;
  /** Absent if it is outside the period, is a copy or has no price. It then costs nothing. */
  weight?: number;
}

/** Weighs a request without its oldest tokens: those read from the cache, then those written anew. */
function shortened({ usage, model, size }: Step, dropped: number): number {
  const fromRead = Math.min(dropped, usage.cacheRead);
  const fromWrite = Math.min(dropped - fromRead, usage.cacheWrite);
  const cacheWrite = usage.cacheWrite - fromWrite;
  const tokens = {
    model: usage.model,
    input: usage.input - (dropped - fromRead - fromWrite),
    output: usage.output,
    cacheRead: usage.cacheRead - fromRead,
    cacheWrite,
    cacheWriteHour: Math.min(usage.cacheWriteHour ?? 0, cacheWrite),
  };
  return weightedUsage(tokens, model, size - dropped) ?? 0;
}

/** The summary reads the context from the cache, or writes it anew if that has gone cold. */
function compaction(
  { usage, model }: Step,
  { context, isWarm }: { context: number; isWarm: boolean },
): number {
  const cacheWrite = SUMMARY_TOKENS + (isWarm ? 0 : context);
  const tokens = {
    model: usage.model,
    input: 0,
    output: SUMMARY_OUTPUT,
    cacheRead: isWarm ? context : 0,
    cacheWrite,
    cacheWriteHour: usage.cacheWriteHour ? cacheWrite : 0,
  };
  return weightedUsage(tokens, model, context) ?? 0;
}

/** Walks one conversation as if it had been compacted at a window, and adds its cost to `total`. */
export function simulate(
  steps: Step[],
  { window, lever: { usualWindow, margin, idleAbove = Infinity }, total }: {
    window: number;
    lever: NonNullable<Levers["compaction"]>;
    total: Simulated;
  },
): void {
  let restart = 0;
  let dropped = 0;
  let previous: Step | undefined;
  function charge(step: Step, cache: { context: number; isWarm: boolean }): void {
    total.weight += compaction(step, cache);
    total.compactions++;
  }
  for (const step of steps) {
    const { usage, model, size, time, weight, isAside } = step;
    if (isAside) {
      total.weight += weight ?? 0;
      continue;
    }
    restart ||= Math.min(size, LARGEST_START) + SUMMARY_TOKENS;
    const limit = Math.min(window, usualWindow(model.window)) - margin;
    if (previous && size < previous.size * REAL_COMPACTION) {
      // Near the limit, the real compaction is this window's own. Any other was the user's choice.
      const context = previous.size - dropped;
      if (context > limit * NEAR_LIMIT && weight !== undefined) {
        charge(previous, { context, isWarm: true });
      }
      dropped = 0;
    }
    dropped = Math.min(dropped, Math.max(0, size - restart));
    const context = size - dropped;
    const wasIdle = context > idleAbove && Boolean(previous?.usage.cacheWriteHour) &&
      time - previous!.time > IDLE_MS;
    previous = step;
    if (wasIdle || (context > limit && restart < limit)) {
      const isWarm = wasIdle || usage.cacheRead >= size / 2;
      if (weight !== undefined) charge(step, { context, isWarm });
      dropped = size - restart;
    }
    if (weight !== undefined) total.weight += dropped > 0 ? shortened(step, dropped) : weight;
  }
}
