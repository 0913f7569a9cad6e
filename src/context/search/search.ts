import { type Abstention, isChatter, isConvincing } from "./abstain.ts";
import { type Block, buildBlock } from "./block.ts";
import { excerpt } from "./excerpt.ts";
import { parseQuery } from "./query.ts";
import { type Hit, rank } from "./rank.ts";
import { rereadSource } from "./read_source.ts";
import type { Index } from "./refresh.ts";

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
