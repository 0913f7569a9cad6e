import { comparablePrice, isSameModel, type Model } from "../core/catalog/model.ts";
import { tierRank } from "../core/catalog/tier.ts";
import { type TokenCounts, totalTokens } from "../harness/usage.ts";
import { confirms, type LoggedSpawn, type LoggedUsage } from "./logged_spawn.ts";
import { shareOf } from "./tally.ts";
import { weigh, WeightedSum, type Weights } from "./weighted_sum.ts";

/** Where a usage record's tokens ran, against where they would have. */
export const BUCKETS = ["cheaper", "pricier", "unchanged", "unattributed"] as const;

/** One of the {@linkcode BUCKETS}. */
export type Bucket = typeof BUCKETS[number];

/** Is negative where the first model is the cheaper: by tier, and within one by a known price. */
function compareModels(a: Model, b: Model): number {
  const byTier = tierRank(a.tier!) - tierRank(b.tier!);
  if (byTier !== 0 || isSameModel(a, b)) return byTier;
  return (comparablePrice(a) ?? NaN) - (comparablePrice(b) ?? NaN) || 0;
}

/** Puts a usage record in its bucket. A child that ended with an error saves nothing. */
export function bucketOf(usage: LoggedUsage, spawn: LoggedSpawn | undefined): Bucket {
  const requested = spawn?.decision.requested;
  if (!spawn || !requested?.tier) return "unattributed";
  if (!spawn.isApplied || confirms(usage, spawn.decision) === false) return "unchanged";
  const ran = usage.ran ?? spawn.decision.final;
  if (!ran?.tier) return "unattributed";
  const order = compareModels(ran, requested);
  if (order > 0) return "pricier";
  return order === 0 || spawn.status === "error" ? "unchanged" : "cheaper";
}

/** A usage record's bucket, and its weights if its models have prices. */
export interface Placed {
  bucket: Bucket;
  weights?: Weights;
}

/** Places and weighs a usage record. A moved child whose task had to be given again is all loss. */
export function place(
  usage: LoggedUsage,
  { spawn, isWasted }: { spawn?: LoggedSpawn; isWasted?: boolean },
): Placed {
  const bucket = bucketOf(usage, spawn);
  const routed = weigh(usage, usage.ran ?? spawn?.decision.final);
  const isMoved = bucket === "cheaper" || bucket === "pricier";
  const unrouted = isWasted ? 0 : isMoved ? weigh(usage, spawn?.decision.requested) : routed;
  if (routed === undefined || unrouted === undefined) return { bucket };
  return { bucket, weights: { unrouted, routed } };
}

/** A sum of usage records. */
export class Tokens implements TokenCounts {
  records = 0;
  input = 0;
  output = 0;
  cacheRead = 0;
  cacheWrite = 0;

  /** Adds one record, or another sum. */
  add(usage: TokenCounts): void {
    this.records += usage instanceof Tokens ? usage.records : 1;
    this.input += usage.input;
    this.output += usage.output;
    this.cacheRead += usage.cacheRead;
    this.cacheWrite += usage.cacheWrite;
  }

  /** Input plus output. */
  get work(): number {
    return this.input + this.output;
  }

  /** Cache reads plus cache writes. */
  get cache(): number {
    return this.cacheRead + this.cacheWrite;
  }

  /** Work plus cache. */
  get total(): number {
    return this.work + this.cache;
  }

  /** Gives the fields of the export. */
  toJSON(): Record<string, number> {
    const { records, input, output, cacheRead, cacheWrite, total } = this;
    return { records, input, output, cache_read: cacheRead, cache_write: cacheWrite, total };
  }
}

/** Which tokens a figure counts. */
export type TokenKind = "work" | "cache" | "total";

/** What routing moved, of one kind of token. */
export interface MovedTokens {
  /** The tokens that ran on a cheaper tier. */
  gross: number;
  /** Gross, less the tokens that ran on a pricier tier. */
  net: number;
  /** Every observed token. */
  observed: number;
  /** Gross over observed. */
  share?: number;
}

/** Observed tokens, by bucket, and their weighted usage. */
export class Buckets {
  readonly cheaper = new Tokens();
  readonly pricier = new Tokens();
  readonly unchanged = new Tokens();
  readonly unattributed = new Tokens();
  readonly all = new Tokens();
  readonly weighted = new WeightedSum();

  /** Adds one usage record. */
  add(tokens: TokenCounts, { bucket, weights }: Placed): void {
    this.weighted.add(weights, totalTokens(tokens));
    this[bucket].add(tokens);
    this.all.add(tokens);
  }

  /** Whether any tokens were seen. */
  get isObserved(): boolean {
    return this.all.records > 0;
  }

  /** Gives the tokens of one kind that routing moved. */
  moved(kind: TokenKind): MovedTokens {
    const [gross, observed] = [this.cheaper[kind], this.all[kind]];
    return { gross, net: gross - this.pricier[kind], observed, share: shareOf(gross, observed) };
  }
}
