import type { Document } from "./document.ts";
import { findTerms } from "./match.ts";
import { namedFiles } from "./named_files.ts";
import { type Field, FIELDS } from "./posting.ts";
import type { Query, QueryTerm } from "./query.ts";
import { rarity, scoreDocuments } from "./score.ts";

/** A term of the query that a file has. */
export interface Match extends QueryTerm {
  fields: Field[];
  /** Its inverse document frequency in text. */
  rarity: number;
  /** Whether few files have it. */
  isRare: boolean;
}

/** One ranked file. */
export interface Hit {
  path: string;
  score: number;
  /** Whether the prompt gives its path. */
  isNamed: boolean;
  matches: Match[];
}

/** How many files are ranked and offered. */
export const TOP = 5;

const RARE = { files: 5, share: 0.03 };

/** Gives the files that best fit a query, the best first. Those that it names come before all others. */
export function rank(documents: Document[], query: Query): Hit[] {
  const found = findTerms(documents, query.terms.map(({ term }) => term));
  const scores = scoreDocuments(documents, { query, found });
  const named = namedFiles(documents, query.paths);

  const matchesOf = (position: number) =>
    query.terms.flatMap((term, at): Match[] => {
      const byField = found[at]!;
      const fields = FIELDS.filter((_, slot) => byField[slot]!.documents.includes(position));
      const having = byField[0]!.documents.length;
      const isRare = having <= RARE.files + RARE.share * documents.length;
      return fields.length > 0
        ? [{ ...term, fields, rarity: rarity(having, documents.length), isRare }]
        : [];
    });

  const least = Math.max(scores.toSorted().at(-TOP) ?? 0, Number.MIN_VALUE);
  return Array.from(scores.keys())
    .filter((position) => scores[position]! >= least || named.has(position))
    .map((position) => (
      {
        position,
        path: documents[position]!.path,
        score: scores[position]!,
        isNamed: named.has(position),
      }
    ))
    .sort((a, b) =>
      Number(b.isNamed) - Number(a.isNamed) || b.score - a.score || (a.path < b.path ? -1 : 1)
    )
    .slice(0, TOP)
    .map(({ position, ...hit }) => ({ ...hit, matches: matchesOf(position) }));
}
