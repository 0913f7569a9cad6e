import type { Document } from "./document.ts";
import { hashText } from "./hash.ts";
import { COUNT_BITS, FIELDS, postingCount, postingKey } from "./posting.ts";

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
