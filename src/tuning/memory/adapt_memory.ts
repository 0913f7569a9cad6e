import type { Classification } from "../../classify/classification.ts";
import { type Tier, tierRank, TIERS } from "../../classify/tier.ts";
import type { State } from "../../state/state.ts";
import { FEATURE_LAYOUT, leadingKind } from "../corrections/layout.ts";
import { isNumbers, parseOwnFile } from "../own_file.ts";

/** The memory's name in the state directory. */
export const MEMORY_FILE = "adapt-memory.json";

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

function isSound({ feature_layout, shapes }: { feature_layout: number; shapes: Memory }): boolean {
  return feature_layout === FEATURE_LAYOUT &&
    Object.values(shapes).every(({ hits, misses }) => isNumbers(hits) && isNumbers(misses));
}

/** Reads the memory, if there is one. Throws `UnusableFile`. */
export function readMemory(state: State): Memory | undefined {
  const text = state.text(MEMORY_FILE);
  if (text === undefined) return undefined;
  return parseOwnFile(text, { path: state.path(MEMORY_FILE), isSound }).shapes;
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
