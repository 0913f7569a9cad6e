/** Marks the first word of a sentence, line or list item. */
export const OPENS = 1;
/** Marks a word in backticks, a fenced block, a path or an identifier. */
export const LITERAL = 2;

/** A text cut into words, as parallel lists. */
export interface Words {
  /** The hash of each word's stem, so that "Tests" and "testing" are one word. */
  stems: number[];
  marks: number[];
  /** Where each word starts and ends in the text. */
  spans: number[];
  /** Letters outside ASCII, which belong to no word. */
  foreignLetters: number;
}

/** Joins two hashes into one; the order matters. */
export function mix(a: number, b: number): number {
  const hash = Math.imul(Math.imul(a, 0x2c1b3c6d) ^ b, 0x297a2d39);
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}

/** Returns where a word ends without its plural, "-ed" or "-ing". */
function stemEnd(word: string): number {
  let end = word.length;
  if (word.endsWith("s")) {
    if (word.endsWith("ss")) return end;
    return end > 4 && /(?:[ix]|ch|sh|ss)es$/.test(word) ? end - 2 : end - 1;
  }
  if (word.endsWith("ed") && end > 4) end -= 2;
  else if (word.endsWith("ing") && end > 5) end -= 3;
  else return end;
  // "running" meets "run", while "calling" and "added" keep their double letter.
  return end > 3 && word[end - 1] === word[end - 2] && !"lsf".includes(word[end - 1]!)
    ? end - 1
    : end;
}

function hashStem(text: string, start: number, end: number): number {
  const last = text.charCodeAt(end - 1) | 32;
  if (end - start > 3 && (last === 115 || last === 100 || last === 103)) {
    end = start + stemEnd(text.slice(start, end).toLowerCase());
  }
  let hash = 0;
  for (let i = start; i < end; i++) {
    const letter = text.charCodeAt(i) | 32;
    // A final "y" counts as "i", so that "query" meets "queries".
    hash = Math.imul(hash ^ (letter === 121 && i === end - 1 ? 105 : letter), 0x01000193);
  }
  return hash & 0x3fffffff;
}

/** The characters that tie a word into a path, an identifier or a blob. */
const GLUE = "/_\\@0123456789=";

/**
 * Cuts a text into words in one pass, splitting camelCase, snake_case and paths. It compares
 * character codes, since a hook runs it once, cold, and a pattern costs more to compile than this
 * costs to run.
 */
export function splitWords(text: string): Words {
  const stems: number[] = [];
  const marks: number[] = [];
  const spans: number[] = [];
  const length = text.length;
  let foreignLetters = 0;
  let opens = OPENS;
  let fenced = false;
  let quoted = false;
  let previousEnd = -2;
  for (let i = 0; i < length;) {
    let code = text.charCodeAt(i);
    if (code === 32) {
      i++;
    } else if ((code | 32) >= 97 && (code | 32) <= 122) {
      const start = i;
      while (code >= 65 && code <= 90) code = ++i < length ? text.charCodeAt(i) : 0;
      // "HTTPServer" ends its first word before "S", while "URLs" is one word.
      if (i - start > 1 && code >= 97 && code <= 122 && code !== 115 && i - start !== 2) i--;
      else while (code >= 97 && code <= 122) code = ++i < length ? text.charCodeAt(i) : 0;

      const before = start > 0 ? text.charCodeAt(start - 1) : 0;
      const joined = start === previousEnd || (start === previousEnd + 1 && before === 46);
      if (joined) marks[marks.length - 1]! |= LITERAL;
      const literal = fenced || quoted || joined ||
        (before > 46 && GLUE.includes(text[start - 1]!)) || (code > 46 && GLUE.includes(text[i]!));
      stems.push(hashStem(text, start, i));
      marks.push(literal ? opens | LITERAL : opens);
      spans.push(start, i);
      opens = 0;
      previousEnd = i;
    } else if (code === 96) {
      const start = i;
      while (i < length && text.charCodeAt(i) === 96) i++;
      if (i - start >= 3) fenced = !fenced;
      else quoted = !quoted;
    } else {
      i++;
      if (code === 10) {
        opens = OPENS;
        quoted = false;
      } else if (code === 46 || code === 58 || code === 59 || code === 63 || code === 33) {
        if (i < length && text.charCodeAt(i) <= 42) opens = OPENS;
      } else if (code >= 0xc0 && (code < 0x2000 || (code >= 0x3040 && code < 0xd800))) {
        foreignLetters++;
      }
    }
  }
  return { stems, marks, spans, foreignLetters };
}
