import { assess } from "./assess.ts";
import type { Task } from "./classification.ts";
import { classify, type ClassifyOptions } from "./classify.ts";
import { type Concept, CONCEPTS } from "./concept.ts";
import { SIGNALS, Slot } from "./evidence.ts";
import { type Passage, type Reading, readTask } from "./reading.ts";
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
/** The words of each text that get a label; later ones carry no weight of their own. */
const LABELLED_WORDS = 1000;
const CONCEPT_SLOTS = [Slot.concept, Slot.requestConcept, Slot.verbConcept];
/** Every task has these, so they set no task apart. */
const BASELINE = ["bias", "length", "no description", "sentence length"];
/** Function words say little to a reader, however much they weigh. */
const UNNAMED: Concept[] = ["lead_in", "conjunction", "english", "foreign", "negation"];

/** Gives a key, and its twin for short tasks, a label unless it has one. */
type Label = (key: number, text: string) => void;

/** A concept goes by the first word that showed it. */
function labelWords({ stems, marks, concepts }: Passage, text: string, label: Label): void {
  const spellings: string[] = [];
  splitWords(text, spellings);
  let previous: { stem: number; word: string } | undefined;
  stems.slice(0, LABELLED_WORDS).forEach((stem, i) => {
    if (marks[i]! & LITERAL) return;
    const word = spellings[i]!.slice(0, 40).toLowerCase();
    if (previous) {
      label(mix(Slot.requestPair, mix(previous.stem, stem)), `"${previous.word} ${word}"`);
    }
    previous = { stem, word };
    const id = concepts[i]!;
    const concept = CONCEPTS[id] ?? "none";
    if (UNNAMED.includes(concept)) return;
    const named = concept === "none" ? `"${word}"` : `"${word}" (${concept.replace("_", " ")})`;
    label(stem, named);
    label(mix(Slot.titleWord, stem), named);
    for (const slot of CONCEPT_SLOTS) label(mix(slot, id), named);
    label(mix(Slot.negatedConcept, id), `"not ${word}"`);
  });
}

function labelKeys(task: Task, { description, prompt, agentType }: Reading): Map<number, string> {
  const labels = new Map<number, string>();
  const label: Label = (key, text) => {
    if (!labels.has(key)) labels.set(key, text).set(mix(Slot.short, key), text);
  };
  labelWords(description, task.description ?? "", label);
  labelWords(prompt, task.prompt ?? "", label);
  agentType.stems.forEach((stem, i) => {
    label(mix(Slot.agentWord, stem), "the agent type");
    label(mix(Slot.agentConcept, agentType.concepts[i]!), "the agent type");
  });
  SIGNALS.forEach((signal, id) =>
    !BASELINE.includes(signal) && label(mix(Slot.signal, id), signal)
  );
  return labels;
}

/** Returns the words and signals that weighed most in a task's classification, heaviest first. */
export function explain(task: Task, options: ClassifyOptions = {}): Influence[] {
  const { weights = SHIPPED_WEIGHTS } = options;
  const reading = readTask(task, weights.lexicon);
  const { evidence, scores } = assess(reading, weights.model);
  const { tier } = classify(task, options);
  // Small is settled by one score and frontier by another; mid lies between the two.
  const frontierShare = { small: 0, mid: 0.5, frontier: 1 }[tier];
  const lower = tier !== "small" && scores.problem > scores.aboveSmall ? "problem" : "aboveSmall";
  const labels = labelKeys(task, reading);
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
