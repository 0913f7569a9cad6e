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
const DELEGATIONS = ["dev", "more"].map((name) => join(SHARED, "delegations", `${name}.jsonl`));
export const HAS_DELEGATIONS = DELEGATIONS.every((path) => existsSync(path));

/** The owners that the shipped weights are judged on, and never trained on. */
const SET_ASIDE = `1natsu-vacation dougnukem lorr1 maoxiaoke nakamura-shuta panesofglass SMK1085
  teslamint thelucidbox zchee`.split(/\s+/);

/** The real delegations that the shipped weights were trained on, as the text of one file. */
export function trainingDelegations() {
  return DELEGATIONS.flatMap((path) => readFileSync(path, "utf8").trim().split("\n"))
    .filter((line) => !SET_ASIDE.includes(JSON.parse(line).source.split("/")[0])).join("\n");
}

export function examplesIn(...paths) {
  return paths.flatMap((path) => parseExamples(readFileSync(path, "utf8"), path).examples);
}
