import type { Document } from "./document.ts";
import { COUNT_BITS, FIELDS, postingCount, postingKey } from "./index_file.ts";
import { hashText } from "./terms.ts";

/** The documents that have one term in one field, by position, and how often each has it. */
export interface Occurrences {
  documents: number[];
  counts: number[];
}

const FILTER_SHIFT = 14;

/** Finds some terms in one pass over every posting. The result is by term, then by {@linkcode FIELDS}. */
export function findTerms(documents: Document[], terms: string[]): Occurrences[][] {
  const wanted = new Map<number, Occurrences>();
  // Looking in the map for each of millions of postings would take ten times as long.
  const filter = new Uint8Array(2 ** (32 - FILTER_SHIFT));
  const found = terms.map(hashText).map((hash) =>
    FIELDS.map((field) => {
      const key = postingKey(hash, field);
      filter[key >>> (FILTER_SHIFT - COUNT_BITS)] = 1;
      if (!wanted.has(key)) wanted.set(key, { documents: [], counts: [] });
      return wanted.get(key)!;
    })
  );
  documents.forEach(({ postings }, position) => {
    for (let at = 0; at < postings.length; at++) {
      const posting = postings[at]!;
      if (filter[posting >>> FILTER_SHIFT] === 0) continue;
      const occurrences = wanted.get(posting >>> COUNT_BITS);
      occurrences?.documents.push(position);
      occurrences?.counts.push(postingCount(posting));
    }
  });
  return found;
}

// A name that more files share than this, such as `index.ts`, points at none of them.
const MOST_NAMESAKES = 3;

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1).toLowerCase();

/** Finds the documents that lower-case paths point at, be they whole, partial or absolute. Returns positions. */
export function namedFiles(documents: Document[], paths: string[]): Set<number> {
  if (paths.length === 0) return new Set();
  const byName = new Map(paths.map((path) => [nameOf(path), [] as number[]]));
  documents.forEach(({ path }, position) => byName.get(nameOf(path))?.push(position));
  const pathAt = (position: number) => `/${documents[position]!.path.toLowerCase()}`;
  return new Set(paths.flatMap((path) => {
    const namesakes = byName.get(nameOf(path))!;
    const partial = namesakes.filter((position) => pathAt(position).endsWith(`/${path}`));
    if (partial.length > 0 && partial.length <= MOST_NAMESAKES) return partial;
    return namesakes.filter((position) => `/${path}`.endsWith(pathAt(position)))
      .sort((a, b) => pathAt(b).length - pathAt(a).length).slice(0, 1);
  }));
}
