import type { Assessment } from "./assess.ts";
import { type Concept, conceptId, CONCEPTS, FIRST_QUALITY, FIRST_WORK } from "./concept.ts";
import { SIGNALS, Slot } from "./evidence.ts";
import { oddsAboveSmall } from "./score.ts";
import { mix } from "./words.ts";

/** The concepts that tell kinds of task apart. */
const KINDS: Concept[] = [
  ...CONCEPTS.slice(FIRST_WORK, FIRST_QUALITY).filter((kind) =>
    kind !== "question" && kind !== "erase"
  ),
  "symptom",
  "logic",
  "systems",
  "read_only",
];

/**
 * Names the entries of `Classification.features`. The three logits are log-odds. The rest run from
 * 0 to about 1; a kind scores highest when it is the task's leading verb.
 */
export const FEATURE_NAMES: readonly string[] = [
  "above_small_logit",
  "frontier_logit",
  "risk_logit",
  "name_only",
  "length",
  ...KINDS,
];

/** Sums a task up in a few rounded numbers, none of which stands for a single word. */
export function summarize({ form, evidence, scores }: Assessment): number[] {
  const kinds = KINDS.map((kind) => {
    const id = conceptId(kind);
    return (evidence.get(mix(Slot.verbConcept, id)) ?? 0) +
      (evidence.get(mix(Slot.agentConcept, id)) ?? 0) +
      (evidence.get(mix(Slot.concept, id)) ?? 0) / 2;
  });
  return [
    oddsAboveSmall(scores),
    scores.frontier,
    scores.risk,
    form === "name" ? 1 : 0,
    (evidence.get(mix(Slot.signal, SIGNALS.indexOf("length"))) ?? 0) / 2,
    ...kinds,
  ].map((value) => Math.round(value * 10) / 10 || 0);
}
