import {
  BELITTLE,
  CONCEPTS,
  CONJUNCTION,
  FIRST_ACTING,
  FIRST_QUALITY,
  FIRST_WORK,
  LEAD_IN,
  NEGATION,
} from "./concept.ts";
import { formOf, type Passage, type Reading } from "./reading.ts";
import { NEGATION_REACH, type RiskScan } from "./risk_scan.ts";
import { LITERAL, mix, OPENS } from "./words.ts";

/**
 * The kinds of evidence. A word's key is its stem; any other key is one of these mixed with a stem,
 * a concept or a signal.
 */
export const Slot = {
  titleWord: 2,
  agentWord: 3,
  requestPair: 4,
  openingWord: 11,
  openingConcept: 12,
  concept: 5,
  requestConcept: 6,
  verbConcept: 7,
  negatedConcept: 8,
  agentConcept: 9,
  signal: 10,
  /** Mixed with another key, for what that evidence adds in a line or a name. */
  short: 1,
} as const;

/** How strongly each piece of evidence is present in a task, by key. */
export type Evidence = Map<number, number>;

/** The words of a prompt that are weighed one by one. Risk is looked for in all of them. */
const WEIGHED_WORDS = 250;
/** The opening words of a text, which are taken as its request. */
const REQUEST_WORDS = 20;
/** The opening words of a prompt, which stand in for a missing description. */
const TITLE_WORDS = 6;

/** How much each form of task leans on the weights that only short tasks have. */
const SHORT_STRENGTH = { name: 0.8, line: 1.6, brief: 0 };

/** What has been seen so far in a task's texts. */
interface Tally {
  evidence: Evidence;
  words: Set<number>;
  titleWords: Set<number>;
  openingWords: Set<number>;
  /** The kind of work that each sentence opens with, if any. */
  orders: number[];
  sentences: number;
  requestPairs: Set<number>;
  concepts: number[];
  prose: number;
  literals: number;
  /** Whether the description or the prompt starts with a verb. */
  commands: boolean;
  /** The first kind of work named. */
  verb: number;
}

function tallyPassage(tally: Tally, { stems, marks, concepts }: Passage, isTitle: boolean): void {
  const { evidence } = tally;
  const titleLength = isTitle ? REQUEST_WORDS : tally.prose === 0 ? TITLE_WORDS : 0;
  let seen = 0;
  let previous = 0;
  let negatedUntil = -1;
  let hasVerb = false;
  for (let i = 0; i < stems.length && seen < WEIGHED_WORDS; i++) {
    const concept = concepts[i]!;
    if (concept === LEAD_IN) continue;
    if (marks[i]! & OPENS) {
      negatedUntil = -1;
      tally.sentences++;
    }
    if (marks[i]! & LITERAL) {
      tally.literals++;
      continue;
    }
    if (concept === BELITTLE) continue;
    seen++;
    if (concept === NEGATION) negatedUntil = i + NEGATION_REACH;
    if (concept >= FIRST_WORK && i <= negatedUntil) {
      evidence.set(mix(Slot.negatedConcept, concept), 0.3);
      continue;
    }
    const stem = stems[i]!;
    tally.words.add(stem);
    tally.concepts[concept]!++;
    const isWork = concept >= FIRST_WORK && concept < FIRST_QUALITY;
    // "Quick search for" opens with "search".
    const opens = i === 0 || marks[i]! & OPENS ||
      (concepts[i - 1] === BELITTLE && marks[i - 1]! & OPENS);
    if (opens) tally.openingWords.add(mix(Slot.openingWord, stem));
    if (isWork && (opens || concepts[i - 1] === CONJUNCTION)) {
      tally.orders.push(mix(Slot.openingConcept, concept));
    }
    if (seen > REQUEST_WORDS) continue;
    if (seen === 1 && isWork) tally.commands = true;
    if (seen <= titleLength) tally.titleWords.add(mix(Slot.titleWord, stem));
    if (previous) tally.requestPairs.add(mix(Slot.requestPair, mix(previous, stem)));
    previous = stem;
    if (concept) evidence.set(mix(Slot.requestConcept, concept), 0.3);
    if (!hasVerb && isWork) {
      hasVerb = true;
      tally.verb ||= concept;
      evidence.set(mix(Slot.verbConcept, concept), 0.4);
    }
  }
  tally.prose += seen;
}

/** Shares a fixed strength among keys, so that a long task is no louder than a short one. */
function share(evidence: Evidence, keys: Set<number>, strength: number): void {
  const value = strength / Math.sqrt(keys.size + 4);
  keys.forEach((key) => evidence.set(key, value));
}

/** The measures of a task's shape, in the order of their keys. */
export const SIGNALS = [
  "bias",
  "no prompt",
  "no description",
  "length",
  "a long brief",
  "paths and code",
  "sentence length",
  "a statement, not an order",
  "exact values",
  "a risky subject",
  "only looking at a risky subject",
  "several risky subjects",
  "a risky subject in the request",
  "a sensitive word in the request",
  "work on a risky subject",
  "work on something sensitive",
  "removal of stored data",
  "an order to work on a risky subject",
] as const;

/** Gathers what the model weighs: words, concepts by position, risky subjects and shape. */
export function gatherEvidence(reading: Reading, risk: RiskScan): Evidence {
  const evidence: Evidence = new Map();
  const tally: Tally = {
    evidence,
    words: new Set(),
    titleWords: new Set(),
    openingWords: new Set(),
    orders: [],
    sentences: 0,
    requestPairs: new Set(),
    concepts: new Array(CONCEPTS.length).fill(0),
    prose: 0,
    literals: 0,
    commands: false,
    verb: 0,
  };
  tallyPassage(tally, reading.description, true);
  tallyPassage(tally, reading.prompt, false);
  share(evidence, tally.words, 1.7);
  share(evidence, tally.titleWords, 0.7);
  share(evidence, tally.requestPairs, 0.8);
  share(evidence, tally.openingWords, 1);
  for (const key of tally.orders) {
    evidence.set(key, (evidence.get(key) ?? 0) + 1 / (tally.orders.length + 1));
  }
  tally.concepts.forEach((count, concept) => {
    if (concept === 0 || count === 0) return;
    evidence.set(mix(Slot.concept, concept), 2.4 * Math.sqrt(count / (tally.prose + 10)));
  });
  const { stems, concepts } = reading.agentType;
  for (let i = 0; i < stems.length && i < TITLE_WORDS; i++) {
    evidence.set(mix(Slot.agentWord, stems[i]!), 0.55);
    if (concepts[i]) evidence.set(mix(Slot.agentConcept, concepts[i]!), 0.3);
  }

  const length = Math.min(reading.prompt.stems.length, 2000);
  [
    1,
    length === 0 ? 1 : 0,
    reading.description.stems.length === 0 ? 0.5 : 0,
    Math.log1p(length) / 4,
    Math.log1p(length / 200),
    tally.literals / (tally.prose + tally.literals + 10),
    Math.log1p((tally.prose + tally.literals + 10) / (tally.sentences + 1) / 10),
    tally.commands ? 0 : 0.7,
    Math.sqrt(reading.prompt.values / (reading.prompt.stems.length + 5)),
    risk.named ? 1 : 0,
    risk.named && risk.actedTerms === 0 && tally.verb > 0 && tally.verb < FIRST_ACTING ? 1 : 0,
    Math.log1p(risk.distinctTerms),
    Math.log1p(risk.earlyTerms),
    Math.log1p(risk.earlyHints),
    Math.log1p(risk.actedTerms),
    Math.log1p(risk.actedHints),
    risk.erases ? 1 : 0,
    risk.ordered ? 1 : 0,
  ].forEach((value, signal) => value && evidence.set(mix(Slot.signal, signal), value));

  const strength = SHORT_STRENGTH[formOf(reading)];
  if (strength > 0) {
    new Map(evidence).forEach((value, key) => evidence.set(mix(Slot.short, key), value * strength));
  }
  return evidence;
}
