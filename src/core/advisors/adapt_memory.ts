import { type Tier, tierRank, TIERS } from "../catalog/tier.ts";
import type { Classification } from "../classify/classification.ts";
import { type Advisor, withNotes } from "./advisor.ts";
import { leadingKind } from "./corrections.ts";

/** The reviewed hits and misses of one shape of task, each counted by tier from small up. */
export interface Experience {
  hits: number[];
  misses: number[];
}

/** Experience by {@linkcode shapeOf}. There are under a hundred shapes, however many reviews. */
export type Memory = Record<string, Experience>;

/** Names a task's shape: its class, and the place of its strongest kind of work. */
export function shapeOf(
  { complexity, features }: { complexity: string; features: number[] },
): string {
  return `${complexity}:${leadingKind(features)}`;
}

/**
 * Proposes the cheapest lower tier with a hit and no miss; else, if the task's own tier has only
 * misses, the cheapest higher one with a hit.
 */
export function proposeTier(memory: Memory, task: Classification): Tier | undefined {
  const { hits = [], misses = [] } = memory[shapeOf(task)] ?? {};
  const own = tierRank(task.tier);
  const onlyMisses = misses[own] && !hits[own];
  return TIERS.find((_, rank) => hits[rank] && (rank < own ? !misses[rank] : onlyMisses));
}

/** Logs the tier that the memory proposes. It is never applied. */
export function memoryAdvisor(memory: Memory): Advisor {
  return (question, next) =>
    withNotes(next(question), { adapt_would: proposeTier(memory, question.classification) });
}
