import type { Field } from "./posting.ts";
import type { Query } from "./query.ts";
import type { Hit, Match } from "./rank.ts";

/** Why a prompt got no context, each with its explanation. */
export const ABSTENTIONS = {
  chatter: "the prompt names nothing to look for",
  no_match: "no file has any of its terms",
  weak_match: "no file has a symbol, a path or enough of its terms",
  indexing: "too much of the project is still to be indexed",
} as const;

/** One of {@linkcode ABSTENTIONS}. */
export type Abstention = keyof typeof ABSTENTIONS;

// However long the prompt, this many of its topics in one file are no accident.
const PLENTY = 4;

/** Tells from the prompt alone that there is nothing to look for. */
export function isChatter({ terms, paths }: Query): boolean {
  return paths.length === 0 && terms.every(({ role }) => role === "other");
}

function isIn(matches: Match[], ...places: Field[]): boolean {
  return matches.some(({ fields }) => places.some((place) => fields.includes(place)));
}

/**
 * Tells whether a file fits well enough to be worth the model's attention: the prompt gives its path
 * or one of its symbols, or it has a fair part of what the prompt is about.
 */
export function isConvincing({ isNamed, matches }: Hit, query: Query): boolean {
  const names = matches.filter(({ role }) => role === "name");
  const topics = matches.filter(({ role }) => role !== "other");
  if (isNamed || isIn(names, "symbol", "name") || topics.length >= PLENTY) return true;

  const share = topics.length / query.terms.filter(({ role }) => role !== "other").length;
  const isRare = topics.some((match) => match.isRare);
  if (topics.length > 1) {
    if (isIn(topics, "nameWord", "folder")) return true;
    return isIn(topics, "symbolWord") ? share >= 1 / 3 : isRare && share > 1 / 2;
  }
  // Everyday words turn up in names too, so a lone one must be a whole name or a rare part of one.
  if (isIn(topics, "name")) return share >= 1 / 3;
  if (isIn(topics, "nameWord")) return isRare && share >= 1 / 2;
  return isIn(topics, "symbolWord") && isRare && share === 1;
}
