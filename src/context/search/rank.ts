import type { Document } from "./document.ts";
import { findTerms, type Occurrences } from "./match.ts";
import { type Field, FIELDS } from "./posting.ts";
import type { Query, QueryTerm } from "./query.ts";
import { WEIGHTS } from "./weights.ts";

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

// A name that more files share than this, such as `index.ts`, points at none of them.
const MOST_NAMESAKES = 3;
const RARE = { files: 5, share: 0.03 };

function rarity(having: number, total: number): number {
  return Math.log(1 + (total - having + 0.5) / (having + 0.5));
}

function namedDocuments(documents: Document[], paths: string[]): Set<number> {
  if (paths.length === 0) return new Set();
  const candidates = new Map(
    paths.map((path) => [path.split("/").pop(), [] as [string, number][]]),
  );
  documents.forEach(({ path }, position) =>
    candidates.get(path.slice(path.lastIndexOf("/") + 1).toLowerCase())
      ?.push([`/${path.toLowerCase()}`, position])
  );
  return new Set(paths.flatMap((path) => {
    const named = candidates.get(path.split("/").pop())!
      .filter(([own]) => own.endsWith(`/${path}`) || `/${path}`.endsWith(own));
    return named.length > MOST_NAMESAKES ? [] : named.map(([, position]) => position);
  }));
}

/** Scores every document by BM25 in each field, and by its kind. */
export function scoreDocuments(
  documents: Document[],
  query: Query,
  found: Occurrences[][],
): Float64Array {
  const { saturation, lengthPenalty } = WEIGHTS;
  const meanLength = documents.reduce((sum, { length }) => sum + length, 1) / documents.length;
  const damping = documents.map(({ length }) =>
    saturation * (1 - lengthPenalty + lengthPenalty * length / meanLength)
  );
  const scores = new Float64Array(documents.length);
  query.terms.forEach(({ weight, role }, term) =>
    FIELDS.forEach((field, slot) => {
      const { documents: having, counts } = found[term]![slot]!;
      const place = field === "symbol" && role !== "name" ? "symbolInProse" : field;
      const worth = weight * WEIGHTS[place] * rarity(having.length, documents.length);
      const growsWithFile = field === "text" || field === "symbolWord";
      for (let at = 0; at < having.length; at++) {
        const position = having[at]!;
        const count = counts[at]!;
        scores[position]! += growsWithFile
          ? worth * count * (saturation + 1) / (count + damping[position]!)
          : worth;
      }
    })
  );
  const priors = { code: 1, test: WEIGHTS.test, aside: WEIGHTS.aside, text: WEIGHTS.prose };
  for (const kind of query.kinds) priors[kind] += WEIGHTS.askedKind;
  return scores.map((score, position) => score * priors[documents[position]!.kind]);
}

/** Gives the files that best fit a query, the best first. Those that it names come before all others. */
export function rank(documents: Document[], query: Query): Hit[] {
  const found = findTerms(documents, query.terms.map(({ term }) => term));
  const scores = scoreDocuments(documents, query, found);
  const named = namedDocuments(documents, query.paths);
  const matchesOf = (position: number) =>
    query.terms.map((term, at) => ({
      ...term,
      fields: FIELDS.filter((_, slot) => found[at]![slot]!.documents.includes(position)),
      rarity: rarity(found[at]![0]!.documents.length, documents.length),
      isRare: found[at]![0]!.documents.length <= RARE.files + RARE.share * documents.length,
    })).filter(({ fields }) => fields.length > 0);

  return documents
    .map(({ path }, position) => ({
      path,
      position,
      score: scores[position]!,
      isNamed: named.has(position),
    }))
    .filter(({ score, isNamed }) => score > 0 || isNamed)
    .sort((a, b) =>
      Number(b.isNamed) - Number(a.isNamed) || b.score - a.score || (a.path < b.path ? -1 : 1)
    )
    .slice(0, TOP)
    .map(({ position, ...hit }) => ({ ...hit, matches: matchesOf(position) }));
}
