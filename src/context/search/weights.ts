/** The constants of the ranking, set on two repositories' histories: see docs/code-search.md. */
export const WEIGHTS = {
  // A term of the prompt, where a plain word on the first line counts 1.
  laterLine: 0.45,
  commonWord: 0.6,
  pair: 0.5,
  repeat: 0.25,
  mostRepeated: 3,
  // Where a file has it.
  text: 1,
  symbolWord: 0.2,
  symbol: 1.3,
  nameWord: 0.8,
  name: 0.5,
  folder: 0.7,
  // A word of prose that happens to be a symbol says less than a name written as code.
  symbolInProse: 0.1,
  // BM25's k1 and b.
  saturation: 1.2,
  lengthPenalty: 0.5,
  // The kind of file, where production code counts 1, and the gain when the prompt asks for that kind.
  test: 0.6,
  aside: 0.65,
  prose: 0.35,
  askedKind: 0.45,
};
