import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseExamples } from "../../src/commands/training/example.ts";
import { ROOT } from "../../src/tasks/run.ts";
import { SHARED } from "./scratch.ts";

export const CLASSIFIER_DATA = join(ROOT, "catalog", "classifier");

/** The project's own training files, in the order that the shipped weights were trained on. */
export const OWN_FILES = readdirSync(join(CLASSIFIER_DATA, "examples")).sort()
  .map((name) => join(CLASSIFIER_DATA, "examples", name));

/** Short tasks that nothing is trained or tuned on. */
export const UNSEEN_FILE = join(CLASSIFIER_DATA, "unseen.jsonl");

/** Real delegations, which belong to other people and so lie outside the project. */
export const DELEGATIONS = join(SHARED, "delegations", "dev.jsonl");
export const HAS_DELEGATIONS = existsSync(DELEGATIONS);

export function examplesIn(...paths) {
  return paths.flatMap((path) => parseExamples(readFileSync(path, "utf8"), path).examples);
}
