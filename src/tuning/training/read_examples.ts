import { inputName, readInput } from "../../cli/read_input.ts";
import { plainText } from "../../terminal/plain_text.ts";
import { warn } from "../../terminal/print.ts";
import { type Example, parseExamples } from "./example.ts";

/** Reads the labelled tasks of several files, in order, and warns of rows with no known label. */
export async function readExamples(paths: readonly string[]): Promise<Example[]> {
  const files = [];
  for (const path of paths) {
    const name = inputName(path);
    const { examples, skipped } = parseExamples(await readInput(path), name);
    if (skipped.length > 0) {
      const count = `${skipped.length}, the first at ${skipped[0]}`;
      warn(`${plainText(name)}: rows skipped for an unknown label: ${count}`);
    }
    files.push(examples);
  }
  return files.flat();
}
