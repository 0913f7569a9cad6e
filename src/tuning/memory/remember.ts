import { tierRank, TIERS } from "../../classify/tier.ts";
import type { State } from "../../state/state.ts";
import { FEATURE_LAYOUT } from "../corrections/layout.ts";
import { isReadable, type Review } from "../feedback/review.ts";
import { type Memory, MEMORY_FILE, shapeOf } from "./adapt_memory.ts";

const noCounts = () => TIERS.map(() => 0);

/** Counts hits and misses: the tier that ran by its result, and a required tier as a hit. */
export function buildMemory(reviews: readonly Review[]): Memory {
  const memory: Memory = {};
  for (const review of reviews.filter(isReadable)) {
    const { result, ran_tier: ran, required_tier: required } = review;
    const { hits, misses } = memory[shapeOf(review)] ??= { hits: noCounts(), misses: noCounts() };
    if (required) hits[tierRank(required)]!++;
    if (!ran || ran === required) continue;
    const sufficed = required ? tierRank(ran) > tierRank(required) : result === "success";
    (sufficed ? hits : misses)[tierRank(ran)]!++;
  }
  return memory;
}

/** Writes the memory afresh from every review, so that a changed review leaves no trace. */
export function remember(state: State, reviews: readonly Review[]): void {
  const file = { feature_layout: FEATURE_LAYOUT, shapes: buildMemory(reviews) };
  state.write(MEMORY_FILE, `${JSON.stringify(file)}\n`);
}
