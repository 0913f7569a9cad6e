import { examine } from "./assess.ts";
import type { Task } from "./classification.ts";
import { classify, type ClassifyOptions } from "./classify.ts";
import { type Concept, CONCEPTS } from "./concept.ts";
import { ANY_RISK, keyOf, type Kind, shortKeyOf, STANCES } from "./evidence.ts";
import { type Reading, readTask } from "./reading.ts";
import { score } from "./score.ts";
import { SHIPPED_WEIGHTS } from "./weights.ts";
import { LITERAL, mix, splitWords } from "./words.ts";

/** A word or signal that pushed a task toward a cheaper or a stronger model. */
export interface Influence {
  label: string;
  toward: "cheaper" | "stronger";
  /** How hard it pushed, in log-odds; always positive. */
  weight: number;
}

const MOST_INFLUENCES = 8;
const WORD_KINDS: Kind[] = ["word", "requestWord", "titleWord", "openingWord"];
const CONCEPT_KINDS: Kind[] = ["concept", "requestConcept", "leadingConcept", "order"];
/** Function words say little to a reader, however much they weigh. */
const UNNAMED: Concept[] = ["lead_in", "conjunction", "english", "foreign", "negation"];

/** Names the evidence that a reader can make sense of. A concept goes by its first word. */
function labelKeys({ description, prompt, agentType }: Reading): Map<number, string> {
  const labels = new Map<number, string>();
  function label(kind: Kind, id: number, text: string): void {
    const key = keyOf(kind, id);
    if (!labels.has(key)) labels.set(key, text).set(shortKeyOf(key), text);
  }
  for (const { text, stems, marks, concepts } of [description, prompt]) {
    const spellings: string[] = [];
    splitWords(text, spellings);
    stems.forEach((stem, i) => {
      const id = concepts[i]!;
      const concept = CONCEPTS[id]!;
      if (marks[i]! & LITERAL) return label("literalWord", stem, "code and paths");
      if (UNNAMED.includes(concept)) return;
      const word = `"${spellings[i]!.slice(0, 40).toLowerCase()}"`;
      const named = id ? `${word} (${concept.replace("_", " ")})` : word;
      for (const kind of WORD_KINDS) label(kind, stem, named);
      if (!id) return;
      for (const kind of CONCEPT_KINDS) label(kind, id, named);
      label("forbidden", id, `not ${word}`);
    });
  }
  for (const id of [...agentType.stems, ...agentType.concepts]) {
    label("agentWord", id, "the agent type");
  }
  STANCES.forEach((stance, i) => {
    for (let id = ANY_RISK.named; id <= ANY_RISK.hinted; id++) {
      label("subject", mix(i, id), `${stance} a risky subject`);
    }
  });
  label("order", 0, "statements that order nothing");
  label("riskyTerms", 0, "risky terms");
  return labels;
}

/** Returns the words and signals that weighed most in a task's classification, heaviest first. */
export function explain(task: Task, options: ClassifyOptions = {}): Influence[] {
  const { weights = SHIPPED_WEIGHTS } = options;
  const reading = readTask(task, weights.lexicon);
  const { evidence } = examine(reading);
  const scores = score(evidence, weights.model);
  const { tier } = classify(task, options);
  // Small is settled by one score and frontier by another; mid lies between the two.
  const frontierShare = { small: 0, mid: 0.5, frontier: 1 }[tier];
  const lower = tier !== "small" && scores.problem > scores.aboveSmall ? "problem" : "aboveSmall";
  const labels = labelKeys(reading);
  const totals = new Map<string, number>();
  for (const [key, value] of evidence) {
    const label = labels.get(key);
    if (label === undefined) continue;
    const own = score(new Map([[key, value]]), weights.model);
    const push = own[lower] * (1 - frontierShare) + own.frontier * frontierShare;
    totals.set(label, (totals.get(label) ?? 0) + push);
  }
  return [...totals]
    .map(([label, total]): Influence => ({
      label,
      toward: total < 0 ? "cheaper" : "stronger",
      weight: Math.round(Math.abs(total) * 100) / 100,
    }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_INFLUENCES);
}
