/** A run of letters, digits and underscores. */
export const IDENTIFIER = /[\p{L}\p{N}_]+/gu;

// Scripts that put no space between words are read a character at a time, and found by their pairs.
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{Lu}+(?!\p{Ll})\p{N}*|\p{Lu}?\p{Ll}+\p{N}*|[^\P{Lo}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+|\p{N}+/gu;
const SUFFIX = /(?<=...)(?:(?:at|iz|is)?(?:ions?|ing|e[dr]?s?|ors?)|ments?|ly|(?<![su])s)$/;
const LONGEST_IDENTIFIER = 80;

/** Splits an identifier into its lower-case words: `parseHTTPHeader` has three. */
export function wordsOf(identifier: string): string[] {
  const words = identifier.slice(0, LONGEST_IDENTIFIER).match(WORD) ?? [];
  return words.map((word) => word.toLowerCase());
}

/** Cuts a word's English ending, so that "parse", "parser" and "parsing" meet. */
export function stem(word: string): string {
  return word.replace(/(?<=..)ie[sd]$/, "y").replace(SUFFIX, "").replace(/(?<=..)(\D)\1$/, "$1");
}

/** Gives the one term for a whole name, the same for `source_file`, `SourceFile` and "source files". */
export function joinedTerm(words: string[]): string {
  return stem(words.join(""));
}

/** Lists the terms that a run of words is found by: each word, each adjacent pair, and the whole. */
export function termsOf(words: string[]): string[] {
  const terms = words.filter((word) => word.length > 1).map(stem);
  for (let end = 2; end <= words.length; end++) terms.push(joinedTerm(words.slice(end - 2, end)));
  if (words.length > 2) terms.push(joinedTerm(words));
  return terms;
}

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** Hashes text to 32 bits with FNV-1a. Web Crypto is asynchronous, and far too slow for each word. */
export function hashText(text: string): number {
  let hash = FNV_OFFSET;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  // The last character barely reaches the high bits without this.
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 0;
}

/** Sums up numbers so that a change to any one of them shows. */
export function checksum(numbers: Uint32Array): number {
  let sum = FNV_OFFSET | 0;
  for (let at = 0; at < numbers.length; at++) sum = Math.imul(sum ^ numbers[at]!, FNV_PRIME);
  return sum >>> 0;
}
