import shipped from "../../../catalog/classifier/weights.json" with { type: "json" };
import type { Profile } from "./classification.ts";
import type { Form } from "./reading.ts";
import type { Table } from "./table.ts";

/** Changes whenever weights trained before would be read wrongly. */
export const WEIGHTS_VERSION = 2;

/** The chances from which a task is taken to need more than small, to need frontier, or be risky. */
export interface Limits {
  aboveSmall: number;
  frontier: number;
  risk: number;
}

/** A trained classifier. It holds hashes of words, never the words. */
export interface Weights {
  version: number;
  limits: Record<Profile, Record<Form, Limits>>;
  /** Gives a word, or a pair of words, its concept. */
  lexicon: Table;
  /** Gives a piece of evidence its weight toward each score. */
  model: Table;
}

/** The weights built into the program. */
export const SHIPPED_WEIGHTS: Weights = shipped;
