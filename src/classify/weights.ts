import shipped from "../../catalog/classifier/weights.json" with { type: "json" };
import type { Profile } from "./classification.ts";
import type { Table } from "./table.ts";

/** The questions that the model answers, in the order of a row's cells. */
export const HEADS = ["aboveSmall", "frontier", "risk"] as const;

/** A question that the model answers. */
export type Head = typeof HEADS[number];

/** For each question, the chance from which the answer is taken to be yes. */
export type Limits = Record<Head, number>;

/** A trained classifier. It holds hashes of words, never the words. */
export interface Weights {
  version: number;
  /** Gives a word, or a pair of words, its concept. */
  lexicon: Table;
  /** Gives a piece of evidence its weight for each head. */
  model: Table;
  limits: Record<Profile, Limits>;
}

/** The weights built into the program. */
export const SHIPPED_WEIGHTS: Weights = shipped;
