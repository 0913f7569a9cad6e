import type { Document } from "./document.ts";
import type { Occurrences } from "./match.ts";
import { FIELDS } from "./posting.ts";
import type { Query } from "./query.ts";
import { WEIGHTS } from "./weights.ts";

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
