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

/** A mistake in how a command was called. It exits with 2. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** Matches a word, in any letter case, to one of the choices, or names them and the nearest. */
export function oneOf<Choice extends string>(
  word: string | undefined,
  { name, choices }: { name: string; choices: readonly Choice[] },
): Choice {
  const choice = choices.find((choice) => choice.toLowerCase() === word?.toLowerCase());
  if (choice) return choice;
  const problem = word === undefined
    ? `Missing ${name}.`
    : `Unknown ${name} "${word}".${suggest(word, choices)}`;
  throw new UsageError(`${problem} The choices are: ${choices.join(", ")}.`);
}

/** Reads a flag's number, or gives undefined if the flag is absent. */
export function numberFlag(
  text: string | undefined,
  { name, min = 0, max = Infinity }: { name: string; min?: number; max?: number },
): number | undefined {
  if (text === undefined) return undefined;
  const value = text.trim() === "" ? NaN : Number(text);
  if (Number.isFinite(value) && value >= min && value <= max) return value;
  const range = max === Infinity ? `${min} or more` : `from ${min} to ${max}`;
  throw new UsageError(`--${name} takes a number ${range}, not "${text}".`);
}
