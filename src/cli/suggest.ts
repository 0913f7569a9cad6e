import { diffChars } from "diff";

function distance(a: string, b: string): number {
  return diffChars(a, b, { ignoreCase: true })
    .reduce((sum, { added, removed, count }) => sum + (added || removed ? count : 0), 0);
}

/** Gives ` Did you mean "x"?` for the choice nearest to a mistyped word, or "" if none is near. */
export function suggest(word: string, choices: readonly string[]): string {
  const [nearest] = choices
    .map((choice) => ({ choice, edits: distance(word.slice(0, 40), choice) }))
    .filter(({ choice, edits }) => edits <= Math.max(2, choice.length / 2))
    .sort((a, b) => a.edits - b.edits);
  return nearest ? ` Did you mean "${nearest.choice}"?` : "";
}
