import { RISKS } from "./classification.ts";
import { conceptId, CONCEPTS } from "./concept.ts";
import type { Passage, Reading } from "./reading.ts";
import { LITERAL, mix, OPENS } from "./words.ts";

/** The kinds of evidence. A key is one of these mixed with a stem, a concept or a signal. */
export const Slot = {
  word: 1,
  pair: 2,
  requestWord: 3,
  verb: 4,
  agentWord: 5,
  concept: 6,
  requestConcept: 7,
  orderConcept: 8,
  verbConcept: 9,
  agentConcept: 10,
  signal: 11,
} as const;

/** Measures of a task's shape. */
export const SIGNALS = [
  "bias",
  "name_only",
  "length",
  "long",
  "literal",
  "risk_in_request",
  "risk_terms",
] as const;

/** The words of a prompt that are weighed one by one. Risk is looked for in all of them. */
const WEIGHED_WORDS = 400;
/** The opening words of a prompt, which are taken as its request. */
const REQUEST_WORDS = 24;

/** How strongly each piece of evidence is present in a task, by key. */
export type Evidence = Map<number, number>;

function addAll(evidence: Evidence, keys: Set<number>, strength: number): void {
  const value = strength / Math.sqrt(keys.size + 4);
  for (const key of keys) evidence.set(key, value);
}

/** Gathers what the model weighs: words, pairs, concepts by position, and the task's shape. */
export function gatherEvidence({ prompt, description, agentType }: Reading): Evidence {
  const evidence: Evidence = new Map();
  const words = new Set<number>();
  const request = new Set<number>();
  const counts = new Array<number>(CONCEPTS.length).fill(0);
  const belittle = conceptId("belittle");
  const firstAction = conceptId("locate");
  let literals = 0;
  let riskInRequest = 0;
  let riskTerms = 0;

  function weigh({ stems, marks, concepts }: Passage): void {
    let seen = 0;
    let previous = 0;
    let hasVerb = false;
    for (let i = 0; i < stems.length; i++) {
      const concept = concepts[i]!;
      if (concept > 0 && concept <= RISKS.length) {
        riskTerms++;
        if (seen < REQUEST_WORDS) riskInRequest = 1;
      }
      if (marks[i]! & LITERAL) {
        literals++;
        previous = 0;
        continue;
      }
      if (concept === belittle || ++seen > WEIGHED_WORDS) continue;
      const stem = stems[i]!;
      counts[concept]!++;
      words.add(mix(Slot.word, stem));
      if (previous) words.add(mix(Slot.pair, mix(previous, stem)));
      previous = stem;
      if (marks[i]! & OPENS && concept) evidence.set(mix(Slot.orderConcept, concept), 0.2);
      if (seen > REQUEST_WORDS) continue;
      request.add(mix(Slot.requestWord, stem));
      if (concept) evidence.set(mix(Slot.requestConcept, concept), 0.3);
      if (!hasVerb && concept >= firstAction) {
        hasVerb = true;
        evidence.set(mix(Slot.verb, stem), 0.3);
        evidence.set(mix(Slot.verbConcept, concept), 0.4);
      }
    }
  }
  weigh(description);
  weigh(prompt);
  addAll(evidence, words, 2);
  addAll(evidence, request, 1);
  agentType.stems.forEach((stem, i) => {
    evidence.set(mix(Slot.agentWord, stem), 0.2);
    if (agentType.concepts[i]) evidence.set(mix(Slot.agentConcept, agentType.concepts[i]), 0.3);
  });
  counts.forEach((count, concept) => {
    if (concept && count) evidence.set(mix(Slot.concept, concept), 0.2 * Math.log1p(count));
  });
  const length = prompt.stems.length;
  [
    1,
    length === 0 ? 1 : 0,
    Math.log1p(Math.min(length, 2000)) / 4,
    Math.log1p(Math.min(length, 2000) / 200),
    literals / (length + 10),
    riskInRequest * 0.5,
    Math.log1p(Math.min(riskTerms, 30)) * 0.3,
  ].forEach((value, signal) => evidence.set(mix(Slot.signal, signal), value));
  return evidence;
}
