import * as z from "zod/mini";
import { FEATURE_LAYOUT } from "../../core/advisors/corrections.ts";
import { TIERS } from "../../core/catalog/tier.ts";
import { FEATURE_NAMES } from "../../core/classify/features.ts";
import type { Dated, DecisionEvent } from "../../store/log/event.ts";

/** How a child's work may turn out. */
export const RESULTS = ["success", "retry", "failed"] as const;

const tier = z.enum(TIERS);
const prediction = z.object({ weights: z.string(), tier, held: z.optional(z.boolean()) });

/** What a review keeps of its decision, since the log is rotated away. It holds no word of the task. */
const SUBJECT = z.object({
  /** The decision's `correlation_id`. */
  id: z.string(),
  harness: z.string(),
  complexity: z.string(),
  /** The shipped classifier's tier. */
  tier,
  /** The task was risky or could not be judged. */
  held: z.optional(z.boolean()),
  ran_tier: z.optional(tier),
  /** 0 for a decision that was logged without a vector. */
  feature_layout: z.number(),
  features: z.array(z.number()),
  predictions: z.array(prediction),
  adapt_would: z.optional(tier),
});

/** One line of `loop-events.jsonl`. */
export const REVIEW = z.extend(SUBJECT, {
  timestamp: z.string(),
  result: z.enum(RESULTS),
  retry_tier: z.optional(tier),
  /** The cheapest tier that would have done. Only this makes the review a label. */
  required_tier: z.optional(tier),
});

/** A decision as a review keeps it. */
export type Subject = z.infer<typeof SUBJECT>;

/** What a person said of one decision. */
export type Review = z.infer<typeof REVIEW>;

/** Shortens a decision's id to the one that hooks print. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}

/** Takes from a logged decision what a review keeps, or gives undefined if it lacks an id or tier. */
export function subjectOf(record: Dated<DecisionEvent>): Subject | undefined {
  const isHeld = record.reason_codes?.some((code) =>
    code === "RISK_CATEGORY" || code === "CLASSIFIER_UNCONFIDENT"
  );
  return SUBJECT.safeParse({
    id: record.correlation_id,
    harness: record.harness ?? "unknown",
    complexity: record.complexity ?? "unknown",
    tier: record.shipped_tier ?? record.tier,
    held: isHeld || undefined,
    // A blocked call never ran; its retry is a decision of its own.
    ran_tier: record.outcome === "blocked" ? undefined : record.final_tier,
    feature_layout: record.feature_layout ?? 0,
    features: record.features ?? [],
    predictions: [record.tuned, record.shadow].filter(Boolean),
    adapt_would: record.adapt_would,
  }).data;
}

/** Tells whether this version can read a decision's vector. */
export function isReadable({ feature_layout, features }: Subject): boolean {
  return feature_layout === FEATURE_LAYOUT && features.length === FEATURE_NAMES.length;
}
