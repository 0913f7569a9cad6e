import type { Model } from "../../catalog/model.ts";
import { entryOf } from "../entry_of.ts";
import type { Choice } from "../history/choice.ts";
import { UNKNOWN } from "../history/model_names.ts";
import { type Bucket, Buckets, Tokens } from "./buckets.ts";
import { compareNames } from "./tally.ts";

/** Tokens that ran on one model and fall in one bucket. */
export interface TokenSum {
  model?: Model;
  bucket: Bucket;
  tokens: Tokens;
}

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
  readonly #pairs = new Map<string, ModelPair>();
  /** Every usage record, those without tokens included. */
  records = 0;

  /** Adds some tokens, with the choice behind them if that is known. */
  add({ model, bucket: direction, tokens }: TokenSum, choice: Choice | undefined): void {
    const pair = {
      requested: choice?.requested?.id ?? UNKNOWN,
      ran: model?.id ?? UNKNOWN,
      direction,
    };
    this.buckets.add(tokens, direction);
    entryOf(this.byAgentType, choice?.agentType ?? UNKNOWN, () => new Buckets())
      .add(tokens, direction);
    entryOf(this.byModel, pair.ran, () => new Tokens()).add(tokens);
    entryOf(this.#pairs, JSON.stringify(pair), () => ({ ...pair, tokens: new Tokens() }))
      .tokens.add(tokens);
  }

  /** The model pairs, most tokens first. */
  get pairs(): ModelPair[] {
    return [...this.#pairs]
      .sort(([keyA, a], [keyB, b]) => b.tokens.total - a.tokens.total || compareNames(keyA, keyB))
      .map(([, pair]) => pair);
  }
}
