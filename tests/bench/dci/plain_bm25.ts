const K1 = 1.2;
const B = 0.75;

const tokensOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Counts a text's words: lower-case runs of letters and digits. */
export function countWords(text) {
  const tokens = tokensOf(text);
  const counts = new Map();
  for (const token of tokens) counts.set(token, (counts.get(token) ?? 0) + 1);
  return { counts, length: tokens.length };
}

/** Ranks `{ path, counts, length }` files by Okapi BM25 with Lucene's defaults. Returns paths, the best first. */
export function rankByBm25(files, query) {
  const meanLength = files.reduce((sum, { length }) => sum + length, 0) / files.length;
  const scores = new Map();
  for (const [word, repeats] of countWords(query).counts) {
    const having = files.filter(({ counts }) => counts.has(word));
    const idf = Math.log(1 + (files.length - having.length + 0.5) / (having.length + 0.5));
    for (const { path, counts, length } of having) {
      const count = counts.get(word);
      const gain = idf * count * (K1 + 1) / (count + K1 * (1 - B + B * length / meanLength));
      scores.set(path, (scores.get(path) ?? 0) + repeats * gain);
    }
  }
  return [...scores].sort((a, b) => b[1] - a[1]).map(([path]) => path);
}
