import type { Delegation } from "../../harness/history.ts";
import { MORE_TOKENS, type SavedRange } from "../../ledger/weighted_sum.ts";
import type { Prices } from "./prices.ts";
import type { Replayed } from "./replay.ts";

/** A child on another model than the one that it ran on. */
export interface Move {
  child: Replayed;
  model: string;
}

/** Lists the children whose model routing would change. */
export function movesIn(replayed: Replayed[]): Move[] {
  return replayed.flatMap((child) => {
    const { change, target } = child.decision;
    return change?.model ? { child, model: target?.runs ?? change.model } : [];
  });
}

/** Turns weighted usage into shares of a whole history's. */
export class Scale {
  /** `prices` has each harness's, by its name. */
  constructor(readonly total: number, readonly prices: Map<string, Prices>) {}

  share(weight: number): number {
    return this.total > 0 ? weight / this.total : 0;
  }

  /** Gives the share that one child used. */
  shareOfChild({ usage, capabilities }: Delegation): number {
    const prices = this.prices.get(capabilities.harness)!;
    return this.share(usage.reduce((sum, one) => sum + (prices.weigh(one) ?? 0), 0));
  }

  /** Gives the share that some moves would save. It is negative where they would add to it. */
  saving(moves: Move[]): SavedRange {
    const saved = { low: 0, high: 0 };
    for (const { child: { delegation, decision }, model } of moves) {
      const prices = this.prices.get(delegation.capabilities.harness)!;
      const { family } = prices.model(decision.current?.id ?? "");
      // An advisor keeps its own model.
      for (const usage of delegation.usage) {
        if (prices.model(usage.model).family !== family) continue;
        const [before, after] = [prices.weigh(usage), prices.weigh(usage, model)];
        if (before === undefined || after === undefined) continue;
        saved.high += this.share(before - after);
        saved.low += this.share(before - after * (after < before ? MORE_TOKENS : 1));
      }
    }
    return saved;
  }
}
