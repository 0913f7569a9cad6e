import type { Query } from "./query.ts";
import type { Hit } from "./rank.ts";

/** Why a prompt got no context, each with its explanation. */
export const ABSTENTIONS = {
  chatter: "the prompt names nothing to look for",
  no_match: "no file has any of its terms",
  weak_match: "no file has a symbol, a path or enough of its terms",
  indexing: "too much of the project is still to be indexed",
} as const;

/** One of {@linkcode ABSTENTIONS}. */
export type Abstention = keyof typeof ABSTENTIONS;

/** Tells from the prompt alone that there is nothing to look for. */
export function isChatter({ terms, paths }: Query): boolean {
  return paths.length === 0 && terms.every(({ role }) => role === "other");
}

/** Tells whether a file fits well enough to be worth the model's attention. */
export function isConvincing({ isNamed, matches }: Hit): boolean {
  const defining = matches.filter(({ fields }) =>
    fields.includes("symbol") || fields.includes("name")
  );
  if (isNamed || defining.some(({ role }) => role === "name")) return true;
  return matches.filter(({ role }) => role !== "other").length >= 2;
}
