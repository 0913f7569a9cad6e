import type { Model } from "../core/catalog/model.ts";
import { type WeighableTokens, weightedUsage } from "../core/catalog/weighted_usage.ts";

/** A cheaper model may work longer, so a saving is also given for this many times the tokens. */
export const MORE_TOKENS = 1.3;

/** Weighs tokens on a model, if that is known and has a price. */
export function weigh(tokens: WeighableTokens, model: Model | undefined): number | undefined {
  return model && weightedUsage(tokens, model);
}

/** The weighted usage of the same tokens without routing and with it. */
export interface Weights {
  unrouted: number;
  routed: number;
}

/** The share of weighted usage saved: `high` on the same tokens, and `low` on more of them. */
export interface SavedRange {
  low: number;
  high: number;
}

/** The weighted usage of some children, without routing and with it. */
export class WeightedSum implements Weights {
  unrouted = 0;
  routed = 0;
  /** The tokens that are left out, since a model has no price. */
  unpricedTokens = 0;
  readonly #movedDown: Weights = { unrouted: 0, routed: 0 };

  /** `observed` is the side that really ran. The other is a what-if. */
  constructor(readonly observed: keyof Weights = "routed") {}

  /** Adds one usage record. */
  add(weights: Weights | undefined, tokens: number): void {
    if (!weights) return void (this.unpricedTokens += tokens);
    this.unrouted += weights.unrouted;
    this.routed += weights.routed;
    if (weights.routed >= weights.unrouted) return;
    this.#movedDown.unrouted += weights.unrouted;
    this.#movedDown.routed += weights.routed;
  }

  /** The one definition of what was saved. It is undefined where nothing could be weighed. */
  get saved(): SavedRange | undefined {
    const { unrouted, routed } = this;
    if (unrouted <= 0) return undefined;
    const worst = this.observed === "routed"
      ? routed / (unrouted - this.#movedDown.unrouted * (1 - 1 / MORE_TOKENS))
      : (routed + this.#movedDown.routed * (MORE_TOKENS - 1)) / unrouted;
    return { low: 1 - worst, high: 1 - routed / unrouted };
  }
}
