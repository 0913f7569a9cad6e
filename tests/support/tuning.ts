import { fitCorrections } from "../../src/commands/feedback/fit_corrections.ts";
import { FEATURE_LAYOUT } from "../../src/core/advisors/corrections.ts";
import { classify } from "../../src/core/classify/classify.ts";
import { tasksOfKind } from "./task_kinds.ts";

/** Made-up scores in the shape of Epoch's export, by which only Opus will do for a mid task. */
export const EPOCH_CSV = `Model,Display name,eci,eci_ci_low,eci_ci_high,date,Organization
Claude Haiku 4.5,Claude Haiku 4.5,100,98,102,2025-10-15,Anthropic
Claude Sonnet 5.5,Claude Sonnet 5.5,110,108,112,2026-09-28,Anthropic
Claude Opus 5.5,Claude Opus 5.5,150,,,2026-09-22,"Anthropic, ""PBC"""
Claude Fable 5.1,Claude Fable 5.1,152,149,155,2026-09-01,Anthropic
Unrated 2,Unrated 2,,,,2026-01-01,
`;

/** A stored review that says which tier a task needs. */
export function reviewOf(task, required, fields = {}) {
  const { tier, complexity, features } = classify(task);
  return {
    id: crypto.randomUUID(),
    timestamp: "2026-01-01T00:00:00.000Z",
    harness: "claude-code",
    complexity,
    tier,
    ran_tier: tier,
    feature_layout: FEATURE_LAYOUT,
    features,
    predictions: [],
    result: required === tier ? "success" : "failed",
    required_tier: required,
    ...fields,
  };
}

/** Labels, as the store reads them back, that all give one tier to one kind of task. */
export function labelsOf(kind, required, count = 30) {
  return tasksOfKind(kind, count).map((task, number) => {
    const review = reviewOf(task, required);
    return { ...review, required, number, labelledAt: review.timestamp };
  });
}

/** The content of a weights file with the corrections learned from some labels. */
export function correctionFile(labels) {
  return {
    feature_layout: FEATURE_LAYOUT,
    trained_at: "2026-06-01T00:00:00.000Z",
    held_back: 0.2,
    corrections: fitCorrections(labels),
  };
}
