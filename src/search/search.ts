import { type Block, buildBlock, excerpt } from "./block.ts";
import type { Field } from "./index_file.ts";
import { parseQuery, type Query } from "./query.ts";
import { type Hit, type Match, rank } from "./rank.ts";
import { rereadSource } from "./read_source.ts";
import type { Index } from "./refresh.ts";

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

/** What a prompt led to: a block, or the reason for none. */
export type Finding =
  & { hits: Hit[]; index?: Index }
  & ({ block: Block; abstention?: undefined } | { block?: undefined; abstention: Abstention });

/** Options for {@linkcode search}. */
export interface SearchOptions {
  /** Not called for chatter. */
  loadIndex(): Index;
  /** The most bytes that the block may have. */
  budget: number;
  /** Where the agent works. The block states the project's root if that is elsewhere. */
  cwd?: string;
}

// With more than this share unread, the best file is too likely to be among them.
const MOST_PENDING = 0.25;
// A file that scores under this share of the best one is only noise beside it.
const LEAST_SHARE = 0.3;

/** Finds the code that a prompt is about, or abstains. */
export function search(prompt: string, { loadIndex, budget, cwd }: SearchOptions): Finding {
  const query = parseQuery(prompt);
  if (isChatter(query)) return { hits: [], abstention: "chatter" };

  const index = loadIndex();
  const { root, documents, pending } = index;
  const hits = rank(documents, query);
  const abstain = (abstention: Abstention) => ({ hits, index, abstention });
  if (pending > MOST_PENDING * (pending + documents.length)) return abstain("indexing");
  if (!hits[0]) return abstain("no_match");
  if (!hits.some((hit) => isConvincing(hit, query))) return abstain("weak_match");

  const least = LEAST_SHARE * hits[0].score;
  const excerpts = hits.filter(({ score, isNamed }) => isNamed || score >= least).flatMap((hit) => {
    const lines = rereadSource(root, hit.path);
    return lines ? excerpt(hit, lines) : [];
  });
  const block = buildBlock(excerpts, { budget, root: cwd && cwd !== root ? root : undefined });
  return block ? { hits, index, block } : abstain("no_match");
}
