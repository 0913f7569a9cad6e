import { readInput } from "../../cli/read_input.ts";
import { plainText } from "../../terminal/plain_text.ts";
import { warn } from "../../terminal/print.ts";
import { type Example, parseExamples } from "./example.ts";

/** Reads the labelled tasks of several files, in order, and warns of rows with no known label. */
export async function readExamples(paths: readonly string[]): Promise<Example[]> {
  const files = [];
  for (const path of paths) {
    const { examples, skipped } = parseExamples(await readInput(path), path);
    if (skipped > 0) warn(`${plainText(path)}: rows skipped for an unknown label: ${skipped}`);
    files.push(examples);
  }
  return files.flat();
}
