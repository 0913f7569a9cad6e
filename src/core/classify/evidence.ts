import {
  BELITTLE,
  FIRST_ACTING,
  FIRST_HARMLESS,
  FIRST_HINT,
  FIRST_WORK,
  LEAD_IN,
  NEGATION,
  PLEA,
} from "./concept.ts";
import type { Clause } from "./orders.ts";
import { BRIEF_WORDS, formOf, type Passage, type Reading } from "./reading.ts";
import { LITERAL, mix, OPENS } from "./words.ts";

/**
 * The kinds of evidence, and how loudly each speaks. Within a kind the strength is shared out, so a
 * long brief is no louder than a short one.
 */
const STRENGTHS = {
  word: 2.2,
  /** The words of the description and the first of the prompt. */
  requestWord: 1.2,
  titleWord: 1,
  /** The first word of each sentence. */
  openingWord: 1,
  /** The words in code, paths and identifiers. */
  literalWord: 1,
  /** Neighbours in a short text, which has little else to go by. */
  pair: 1.2,
  agentWord: 1,
  concept: 2,
  requestConcept: 1.2,
  /** The first kind of work or trouble that each text names. */
  leadingConcept: 0.8,
  /** What each clause orders, where 0 stands for background. */
  order: 1,
  /** The concepts in clauses that forbid something, whose words count no further. */
  forbidden: 0.7,
  /** A risky subject, with whether it is background, forbidden, looked at or worked on. */
  subject: 1,
};

/** A kind of evidence that is counted. */
type Counted = keyof typeof STRENGTHS;

/** A kind of evidence. */
export type Kind = Counted | "bias" | "riskyTerms";

/** How strongly each piece of evidence is present in a task, by key. */
export type Evidence = Map<number, number>;

const COUNTED = Object.keys(STRENGTHS) as Counted[];
const KINDS: Kind[] = [...COUNTED, "bias", "riskyTerms"];

/** The words of a text that are weighed one by one. Risk is looked for in all of them. */
const WEIGHED_WORDS = 1500;
/** The opening words of a text, which are taken as its request. */
const REQUEST_WORDS = 30;
/** Counts that a kind is taken to have beyond its own, so that a lone word does not shout. */
const PRIOR_COUNT = 4;
/** A line or a name has each piece again, this much louder, under weights that briefs do not use. */
const SHORT_STRENGTH = 1.5;

/** Returns the key of a stem or concept as evidence of a kind. A plain word's key is its stem. */
export function keyOf(kind: Kind, id: number): number {
  return kind === "word" ? id : mix(KINDS.indexOf(kind), id);
}

/** Returns the key that a piece of evidence also has in a line or a name. */
export function shortKeyOf(key: number): number {
  return mix(key, KINDS.length);
}

/** The ways in which a clause treats its subject. */
export const STANCES = ["mentions", "forbids work on", "looks at", "tidies", "works on"] as const;

function stanceOf(verb: number): number {
  if (verb < FIRST_WORK) return verb === NEGATION ? 1 : 0;
  return verb < FIRST_HARMLESS ? 2 : verb < FIRST_ACTING ? 3 : 4;
}

/** Stand-ins for a subject's concept, so that what is learned of one risk carries to the rest. */
export const ANY_RISK = { named: 0, hinted: PLEA };

type Counts = Record<Counted | "riskyTerms", Map<number, number>>;

function add(counts: Map<number, number>, id: number, amount: number): void {
  counts.set(id, (counts.get(id) ?? 0) + amount);
}

function countPassage(
  counts: Counts,
  { stems, marks, concepts }: Passage,
  clauses: Clause[],
): void {
  const isShort = stems.length < BRIEF_WORDS;
  const general = (i: number) => concepts[i]! >= FIRST_WORK ? concepts[i]! : stems[i]!;
  let seen = 0;
  let leading = 0;
  for (const { verb, start, end } of clauses) {
    if (seen >= WEIGHED_WORDS) break;
    // A brief says what it wants first, so later clauses count for ever less.
    const earliness = 1 / (1 + seen / REQUEST_WORDS);
    const isForbidden = verb === NEGATION;
    if (end > start && !isForbidden) add(counts.order, verb, earliness);
    for (let i = start; i < end && seen < WEIGHED_WORDS; i++) {
      const stem = stems[i]!;
      const concept = concepts[i]!;
      if (concept > 0 && concept < PLEA) {
        const isNamed = concept < FIRST_HINT;
        for (const id of [concept, isNamed ? ANY_RISK.named : ANY_RISK.hinted]) {
          add(counts.subject, mix(stanceOf(verb), id), earliness);
        }
        if (isNamed && !isForbidden) counts.riskyTerms.set(stem, 1);
      }
      if (marks[i]! & LITERAL && !isForbidden) counts.literalWord.set(stem, 1);
      if (marks[i]! & LITERAL || concept === LEAD_IN || concept === BELITTLE) continue;
      seen++;
      if (isForbidden) {
        if (concept) counts.forbidden.set(concept, 1);
        continue;
      }
      counts.word.set(stem, 1);
      if (concept) add(counts.concept, concept, Math.sqrt(earliness));
      if (marks[i]! & OPENS) counts.openingWord.set(stem, 1);
      if (isShort && i > start) counts.pair.set(mix(general(i - 1), general(i)), 1);
      if (seen > REQUEST_WORDS) continue;
      counts.requestWord.set(stem, 1);
      if (concept) counts.requestConcept.set(concept, 1);
      if (!leading && concept >= FIRST_WORK) counts.leadingConcept.set(leading = concept, 1);
    }
  }
}

/** Gathers what the model weighs, given the clauses of the description and of the prompt. */
export function gatherEvidence(reading: Reading, clauses: [Clause[], Clause[]]): Evidence {
  const { description, prompt, agentType } = reading;
  const form = formOf(reading);
  const counts = Object.fromEntries(KINDS.map((kind) => [kind, new Map()])) as Counts;
  countPassage(counts, description, clauses[0]);
  counts.titleWord = new Map(counts.requestWord);
  countPassage(counts, prompt, clauses[1]);
  for (const id of [...agentType.stems, ...agentType.concepts].slice(0, REQUEST_WORDS)) {
    if (id) counts.agentWord.set(id, 1);
  }

  const evidence: Evidence = new Map([
    [keyOf("bias", 0), 2],
    [keyOf("bias", form === "name" ? 1 : 2), 1],
    [keyOf("riskyTerms", 0), Math.log1p(counts.riskyTerms.size)],
  ]);
  for (const kind of COUNTED) {
    let total = PRIOR_COUNT;
    counts[kind].forEach((count) => total += count);
    const strength = STRENGTHS[kind];
    counts[kind].forEach((count, id) =>
      evidence.set(keyOf(kind, id), strength * Math.sqrt(count / total))
    );
  }
  if (form !== "brief") {
    new Map(evidence).forEach((value, key) =>
      evidence.set(shortKeyOf(key), value * SHORT_STRENGTH)
    );
  }
  return evidence;
}
