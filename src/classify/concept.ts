import { RISKS } from "./classification.ts";

/**
 * The groups of words that the classifier treats alike, so that what it learns of one word carries
 * over to the others. The lexicon stores a concept as its place in this list.
 */
export const CONCEPTS = [
  "none",
  ...RISKS,
  "sensitive",
  "plea",
  "belittle",
  "english",
  "foreign",
  "negation",
  "locate",
  "explore",
  "report",
  "run",
  "tidy",
  "edit",
  "implement",
  "fix",
  "symptom",
  "diagnose",
  "test",
  "docs",
  "review",
  "verify",
  "design",
  "judge",
  "research",
  "restructure",
  "optimise",
  "logic",
  "systems",
  "broad",
  "rigour",
  "detail",
  "polish",
  "read_only",
  "question",
] as const;

/** A group of words that mean much the same for routing. */
export type Concept = typeof CONCEPTS[number];

/** Returns a concept's place in {@link CONCEPTS}. */
export function conceptId(concept: Concept): number {
  return CONCEPTS.indexOf(concept);
}
