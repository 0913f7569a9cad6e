import type { Document } from "./document.ts";
import { type Field, FIELDS } from "./index_file.ts";
import { findTerms, namedFiles, type Occurrences } from "./match.ts";
import type { Query, QueryTerm } from "./query.ts";

/** The constants of the ranking, set on two repositories' histories: see docs/evaluation.md. */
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

/** Gives BM25's inverse document frequency for a term that some of the files have. */
export function rarity(having: number, total: number): number {
  return Math.log(1 + (total - having + 0.5) / (having + 0.5));
}

/** Scores every document by BM25 in each field, and by its kind. */
export function scoreDocuments(
  documents: Document[],
  { query, found }: { query: Query; found: Occurrences[][] },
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
