/** A group of choices, a class of characters, or one character. */
const TOKEN = /\{[^{}]*,[^{}]*\}|\[[^\]]+\]|./gsu;
/** A wildcard, or all from the first class or group to the last. */
const NOT_PLAIN = /[*?]|[[{].*[\]}]/s;

function isInClass(character: string, token: string): boolean {
  const isNegated = token[1] === "!" || token[1] === "^";
  const ranges = token.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu);
  return isNegated !==
    ranges.some(([, first = "", last = first]) => character >= first && character <= last);
}

/** Gives the places in a name at which a pattern can end, from those at which it can start. */
function endsOf(pattern: string, name: string[], starts: number[]): number[] {
  let places = starts;
  for (const token of pattern.match(TOKEN) ?? []) {
    if (places.length === 0) break;
    if (token === "*") {
      const first = Math.min(...places);
      places = Array.from({ length: name.length - first + 1 }, (_, offset) => first + offset);
    } else if (token[0] === "{" && token.length > 1) {
      const choices = token.slice(1, -1).split(",");
      places = [...new Set(choices.flatMap((choice) => endsOf(choice, name, places)))];
    } else {
      const isClass = token[0] === "[" && token.length > 1;
      const fits = (character: string) =>
        isClass ? isInClass(character, token) : token === "?" || token === character;
      places = places.filter((at) => at < name.length && fits(name[at]!)).map((at) => at + 1);
    }
  }
  return places;
}

/**
 * Matches a whole name against a glob with `*`, `?`, `[a-z]` and `{one,two}`. It follows every
 * choice at once and never backtracks, so the time is at most the product of the two lengths.
 */
export function matchesGlob(pattern: string, name: string): boolean {
  // Most patterns fail on their plain text, which is much quicker to check.
  if (!pattern.split(NOT_PLAIN).every((text) => name.includes(text))) return false;
  const characters = [...name];
  return endsOf(pattern, characters, [0]).includes(characters.length);
}
