import { RISKS } from "./classification.ts";

/** Words that only hint at a risk, such as "token" or "lock", in the order of {@link RISKS}. */
const HINTS = RISKS.map((risk) => `${risk}_hint` as const);

/** Work that only looks at things. */
const LOOKING = ["locate", "explore", "report", "question", "run", "verify", "research"] as const;

/** Work that is safe on any subject. */
const HARMLESS = ["tidy", "docs", "test"] as const;

/** Work that changes or judges its subject, and so takes on that subject's risk. */
const ACTING = [
  "edit",
  "erase",
  "weaken",
  "ship",
  "implement",
  "fix",
  "diagnose",
  "review",
  "design",
  "judge",
  "restructure",
  "migrate",
  "optimise",
] as const;

/** What the work is like. */
const QUALITIES = [
  "symptom",
  "bug_report",
  "logic",
  "systems",
  "broad",
  "rigour",
  "detail",
  "artifact",
  "clause",
  "polish",
  "feature",
  "read_only",
  "pointer",
] as const;

/**
 * The groups of words that the classifier treats alike, so that what it learns of one word carries
 * over to the others. The lexicon stores a concept as its place in this list.
 */
export const CONCEPTS = [
  "none",
  ...RISKS,
  ...HINTS,
  "live",
  "safeguard",
  "unguarded",
  "plea",
  "belittle",
  "lead_in",
  "conjunction",
  "english",
  "foreign",
  "negation",
  ...LOOKING,
  ...HARMLESS,
  ...ACTING,
  ...QUALITIES,
] as const;

/** A group of words that mean much the same for routing. */
export type Concept = typeof CONCEPTS[number];

/** Returns a concept's place in {@link CONCEPTS}. */
export function conceptId(concept: Concept): number {
  return CONCEPTS.indexOf(concept);
}

/** Places in {@link CONCEPTS}, so that a word is sorted by comparing numbers. Risks start at 1. */
export const FIRST_HINT: number = 1 + RISKS.length;
export const PLEA: number = conceptId("plea");
export const BELITTLE: number = conceptId("belittle");
export const LEAD_IN: number = conceptId("lead_in");
export const CONJUNCTION: number = conceptId("conjunction");
export const ENGLISH: number = conceptId("english");
export const FOREIGN: number = conceptId("foreign");
export const NEGATION: number = conceptId("negation");
export const FIRST_WORK: number = conceptId(LOOKING[0]);
export const FIRST_HARMLESS: number = conceptId(HARMLESS[0]);
export const FIRST_ACTING: number = conceptId(ACTING[0]);
export const FIRST_QUALITY: number = conceptId(QUALITIES[0]);
