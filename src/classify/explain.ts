import type { Task } from "./classification.ts";
import type { ClassifyOptions } from "./classify.ts";
import { CONCEPTS } from "./concept.ts";
import { gatherEvidence, SIGNALS, Slot } from "./evidence.ts";
import { type Reading, readTask } from "./reading.ts";
import { score } from "./score.ts";
import { SHIPPED_WEIGHTS } from "./weights.ts";
import { mix } from "./words.ts";

/** A word or signal that pushed a task toward a cheaper or a stronger model. */
export interface Influence {
  label: string;
  toward: "cheaper" | "stronger";
  /** How hard it pushed, in log-odds; always positive. */
  weight: number;
}

const MOST_INFLUENCES = 8;

function labelKeys(reading: Reading): Map<number, string> {
  const labels = new Map<number, string>();
  for (const { text, stems, spans } of Object.values(reading)) {
    const word = (i: number) => text.slice(spans[2 * i], spans[2 * i + 1]).toLowerCase();
    stems.slice(0, 5000).forEach((stem: number, i: number) => {
      for (const slot of [Slot.word, Slot.requestWord, Slot.verb, Slot.agentWord]) {
        labels.set(mix(slot, stem), `"${word(i)}"`);
      }
      if (i) labels.set(mix(Slot.pair, mix(stems[i - 1], stem)), `"${word(i - 1)} ${word(i)}"`);
    });
  }
  CONCEPTS.forEach((concept, id) => {
    for (let slot: number = Slot.concept; slot <= Slot.agentConcept; slot++) {
      labels.set(mix(slot, id), `${concept} words`);
    }
  });
  SIGNALS.forEach((signal, id) => id && labels.set(mix(Slot.signal, id), signal));
  return labels;
}

/** Returns the words and signals that weighed most in a task's classification, heaviest first. */
export function explain(task: Task, options: ClassifyOptions = {}): Influence[] {
  const { weights = SHIPPED_WEIGHTS } = options;
  const reading = readTask(task, weights.lexicon);
  const labels = labelKeys(reading);
  const totals = new Map<string, number>();
  for (const [key, value] of gatherEvidence(reading)) {
    const label = labels.get(key);
    const { aboveSmall, frontier } = score(new Map([[key, value]]), weights.model);
    if (label) totals.set(label, (totals.get(label) ?? 0) + (aboveSmall + frontier) / 2);
  }
  return [...totals]
    .filter(([, total]) => total !== 0)
    .map(([label, total]): Influence => ({
      label,
      toward: total < 0 ? "cheaper" : "stronger",
      weight: Math.abs(total),
    }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_INFLUENCES);
}
