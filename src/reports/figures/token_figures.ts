import { entryOf } from "../entry_of.ts";
import { totalTokens, type Usage } from "../history/child.ts";
import { DAY_MS } from "../history/ledger.ts";
import { UNKNOWN } from "../history/model_names.ts";
import type { Spawn } from "../history/spawn.ts";
import { type Bucket, bucketOf, Buckets, Tokens } from "./buckets.ts";
import { compareNames, Tally } from "./tally.ts";

/** The tokens that were asked of one model and ran on another, or on the same. */
export interface ModelPair {
  requested: string;
  ran: string;
  direction: Bucket;
  tokens: Tokens;
}

/** The observed tokens of some spawns, cut every way that a view needs. */
export class TokenFigures {
  readonly buckets = new Buckets();
  readonly byAgentType = new Map<string, Buckets>();
  readonly byModel = new Map<string, Tokens>();
  /** Tokens by the tier that they ran on, for each day since 1970 in UTC. */
  readonly tiersByDay = new Map<number, Tally>();
  readonly #pairs = new Map<string, Map<string, Map<Bucket, ModelPair>>>();
  /** Every usage record, those without tokens included. */
  records = 0;

  /** Adds a usage record, with its spawn if that is known. */
  add(usage: Usage, spawn: Spawn | undefined): void {
    this.records++;
    if (totalTokens(usage) === 0) return;
    const direction = bucketOf(usage, spawn);
    const model = usage.model ?? spawn?.choice.final;
    const [requested, ran] = [spawn?.choice.requested?.id ?? UNKNOWN, model?.id ?? UNKNOWN];
    this.buckets.add(usage, direction);
    entryOf(this.byAgentType, spawn?.choice.agentType ?? UNKNOWN, () => new Buckets())
      .add(usage, direction);
    entryOf(this.byModel, ran, () => new Tokens()).add(usage);
    entryOf(this.tiersByDay, Math.floor(usage.at / DAY_MS), () => new Tally())
      .add(model?.tier ?? UNKNOWN, totalTokens(usage));
    const byRan = entryOf(this.#pairs, requested, () => new Map<string, Map<Bucket, ModelPair>>());
    const directions = entryOf(byRan, ran, () => new Map<Bucket, ModelPair>());
    entryOf(directions, direction, () => ({ requested, ran, direction, tokens: new Tokens() }))
      .tokens.add(usage);
  }

  /** The model pairs, most tokens first. */
  get pairs(): ModelPair[] {
    return [...this.#pairs.values()]
      .flatMap((byRan) => [...byRan.values()].flatMap((pairs) => [...pairs.values()]))
      .sort((a, b) => b.tokens.total - a.tokens.total || compareNames(a.ran, b.ran));
  }
}
