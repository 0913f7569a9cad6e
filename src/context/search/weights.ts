/** The constants of the ranking, set on two repositories' histories: see docs/code-search.md. */
export const WEIGHTS = {
  // A term of the prompt, where a plain word on the first line counts 1.
  laterLine: 0.4,
  writtenAsCode: 1,
  commonWord: 0.4,
  pair: 0.6,
  repeat: 0.2,
  // Where a file has it.
  text: 1,
  symbolWord: 0.3,
  symbol: 0.4,
  nameWord: 0.6,
  name: 0.5,
  folder: 0.5,
  // BM25's k1 and b.
  saturation: 1.2,
  lengthPenalty: 0.5,
  // The kind of file, where production code counts 1.
  test: 0.6,
  aside: 0.6,
  prose: 0.45,
};
