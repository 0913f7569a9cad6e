import type { Model } from "../core/catalog/model.ts";
import type { Tier } from "../core/catalog/tier.ts";
import { entryOf } from "../system/memo.ts";
import { explainHold, UNKNOWN } from "./logged_decision.ts";
import { largestFirst, Tally } from "./tally.ts";

/** How often one model was changed for another. `tier` is the new model's. */
export interface Move {
  from: string;
  to: string;
  tier?: Tier;
  count: number;
}

/** Which models some spawns were moved between, and why others were held. */
export class Moves {
  /** Each held spawn, under its first hold code. */
  readonly holds = new Tally();
  readonly #moves = new Map<string, Move>();

  /** Counts one move. */
  add(requested: Model | undefined, target: Model | undefined): void {
    const [from, to, tier] = [requested?.id ?? UNKNOWN, target?.id ?? UNKNOWN, target?.tier];
    entryOf(this.#moves, `${from}\n${to}\n${tier}`, () => ({ from, to, tier, count: 0 })).count++;
  }

  /** The moves, commonest first. */
  get ranked(): Move[] {
    return largestFirst(this.#moves, ({ count }) => count);
  }

  /** Why spawns were held, commonest first. */
  get holdReasons(): { meaning: string; count: number }[] {
    return this.holds.ranked().map(([code, count]) => ({ meaning: explainHold(code), count }));
  }
}
