/** Marks the first word of a sentence, line or list item. */
export const OPENS = 1;
/** Marks a word in backticks, a fenced block, a path or an identifier. */
export const LITERAL = 2;
/** Marks the word after a comma. */
export const PAUSED = 4;

/** A text cut into words, as parallel lists. */
export interface Words {
  /** The hash of each word's stem, so that "Tests" and "testing" are one word. */
  stems: number[];
  marks: number[];
}

/** Character codes. The bundler puts the numbers in their place. */
const enum Code {
  newline = 10,
  space = 32,
  comma = 44,
  dot = 46,
  slash = 47,
  nine = 57,
  equals = 61,
  at = 64,
  A = 65,
  Z = 90,
  backslash = 92,
  underscore = 95,
  backtick = 96,
  a = 97,
  d = 100,
  e = 101,
  g = 103,
  i = 105,
  n = 110,
  s = 115,
  y = 121,
  z = 122,
  firstAccented = 0xc0,
  firstSymbol = 0x2000,
  firstKana = 0x3040,
  firstSurrogate = 0xd800,
}

/** The bit that makes an ASCII letter lower case. */
const LOWER = 32;

/** Joins two hashes into one; the order matters. */
export function mix(a: number, b: number): number {
  const hash = Math.imul(Math.imul(a, 0x2c1b3c6d) ^ b, 0x297a2d39);
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}

/** Whether a character ties a word into a path, an identifier or a blob. */
function isGlue(code: number): boolean {
  return (code >= Code.slash && code <= Code.nine) || code === Code.underscore ||
    code === Code.backslash || code === Code.at || code === Code.equals;
}

/** Returns where a word ends without its plural, "-ed" or "-ing". */
function stemEnd(text: string, start: number, end: number): number {
  const last = text.charCodeAt(end - 1) | LOWER;
  const second = text.charCodeAt(end - 2) | LOWER;
  const third = text.charCodeAt(end - 3) | LOWER;
  if (last === Code.s) {
    if (second === Code.s) return end;
    return end - start > 4 && second === Code.e && "ixhs".includes(text[end - 3]!)
      ? end - 2
      : end - 1;
  }
  let cut = end;
  if (last === Code.d && second === Code.e) cut -= 2;
  else if (last === Code.g && second === Code.n && third === Code.i) cut -= 3;
  if (cut === end || cut - start < 3) return end;
  // "running" meets "run", while "calling" and "added" keep their double letter.
  const doubled = cut - start > 3 && text[cut - 1] === text[cut - 2];
  return doubled && !"lsf".includes(text[cut - 1]!) ? cut - 1 : cut;
}

function hashStem(text: string, start: number, wordEnd: number): number {
  const end = wordEnd - start > 3 ? stemEnd(text, start, wordEnd) : wordEnd;
  let hash = 0;
  for (let i = start; i < end; i++) {
    let letter = text.charCodeAt(i) | LOWER;
    if (letter === Code.y && i === end - 1) letter = Code.i; // "query" meets "queries"
    // It stays a small integer, which the interpreter handles without allocating.
    hash = (hash * 33 + (hash >> 20) + letter) & 0x1ffffff;
  }
  return mix(hash, 0);
}

/** Accented letters and other alphabets, leaving out punctuation, symbols and emoji. */
function isOtherLetter(code: number): boolean {
  return code >= Code.firstAccented && code < Code.firstSymbol;
}

/** Chinese, Japanese and Korean characters. */
function isSyllable(code: number): boolean {
  return code >= Code.firstKana && code < Code.firstSurrogate;
}

/**
 * Returns where the word at `start` ends: "HTTPServer" is two words, "URLs" and "OAuth" one. Two
 * syllables make a word, since their scripts may have no spaces.
 */
function wordEnd(text: string, start: number): number {
  let end = start;
  let code = text.charCodeAt(end);
  if (isSyllable(code)) return isSyllable(text.charCodeAt(start + 1)) ? start + 2 : start + 1;
  while (code >= Code.A && code <= Code.Z) code = ++end < text.length ? text.charCodeAt(end) : 0;
  if (end - start > 2 && code >= Code.a && code <= Code.z && code !== Code.s) return end - 1;
  while (code >= Code.a && (code <= Code.z || isOtherLetter(code))) {
    code = ++end < text.length ? text.charCodeAt(end) : 0;
  }
  return end;
}

/**
 * Cuts a text into words in one pass, splitting camelCase, snake_case and paths. It compares
 * character codes, since a hook runs it once, cold, and patterns cost more to compile than this
 * costs to run. Each word's own text is added to `spellings`, if that is given.
 */
export function splitWords(text: string, spellings?: string[]): Words {
  const words: Words = { stems: [], marks: [] };
  const { stems, marks } = words;
  let opens = OPENS;
  let fenced = false;
  let quoted = false;
  let previousEnd = -2;
  for (let i = 0; i < text.length;) {
    const start = i++;
    const code = text.charCodeAt(start);
    if (code === Code.space) continue;
    const isAscii = (code | LOWER) >= Code.a && (code | LOWER) <= Code.z;
    if (isAscii || isOtherLetter(code) || isSyllable(code)) {
      i = wordEnd(text, start);
      const before = start > 0 ? text.charCodeAt(start - 1) : Code.space;
      const after = i < text.length ? text.charCodeAt(i) : Code.space;
      const joined = isAscii &&
        (start === previousEnd || (start === previousEnd + 1 && before === Code.dot));
      if (joined) marks[marks.length - 1]! |= LITERAL;
      const glued = (before > Code.dot && isGlue(before)) || (after > Code.dot && isGlue(after));
      stems.push(hashStem(text, start, i));
      marks.push(fenced || quoted || joined || glued ? opens | LITERAL : opens);
      spellings?.push(text.slice(start, i));
      opens = 0;
      previousEnd = i;
    } else if (code === Code.backtick) {
      while (i < text.length && text.charCodeAt(i) === Code.backtick) i++;
      if (i - start >= 3) fenced = !fenced;
      else quoted = !quoted;
    } else if (code === Code.newline) {
      opens = OPENS;
      quoted = false;
    } else if (code === Code.comma) opens |= PAUSED;
    else if (
      i < text.length && text.charCodeAt(i) === Code.space && ".:;?!".includes(text[start]!)
    ) opens = OPENS;
  }
  return words;
}
