import { isSameModel } from "../core/catalog/model.ts";
import { totalTokens } from "../harness/usage.ts";
import { Moves } from "./moves.ts";
import type { LoggedSpawn, LoggedUsage } from "./logged_spawn.ts";
import { weigh, WeightedSum } from "./weighted_sum.ts";

/** What routing would have done with the spawns that were made under `no_route`. */
export class Pilot {
  spawns = 0;
  wouldMove = 0;
  /** The moves that would have been made, and why others would not. */
  readonly moves = new Moves();
  readonly weighted = new WeightedSum("unrouted");
  /** The observed tokens, and those of the spawns that would have moved. */
  tokens = 0;
  movedTokens = 0;

  /** Counts one spawn. */
  addSpawn({ decision }: LoggedSpawn): void {
    this.spawns++;
    if (decision.wouldMove) {
      this.wouldMove++;
      this.moves.add(decision.requested, decision.target);
    } else if (decision.holds[0]) this.moves.holds.add(decision.holds[0]);
  }

  /** Counts one of a spawn's usage records. */
  addUsage(usage: LoggedUsage, { decision, status }: LoggedSpawn): void {
    const { requested, target, wouldMove } = decision;
    const [ran, tokens] = [usage.ran ?? requested, totalTokens(usage)];
    // A side call on another model would have stayed there.
    const moves = wouldMove && status !== "error" && ran && requested &&
      isSameModel(ran, requested);
    const [unrouted, routed] = [weigh(usage, ran), weigh(usage, moves ? target : ran)];
    const isPriced = unrouted !== undefined && routed !== undefined;
    this.weighted.add(isPriced ? { unrouted, routed } : undefined, tokens);
    this.tokens += tokens;
    if (moves) this.movedTokens += tokens;
  }
}
