import type { Tier } from "../../classify/tier.ts";
import { entryOf } from "../entry_of.ts";
import { type Choice, explainHold } from "../history/choice.ts";
import { UNKNOWN } from "../history/model_names.ts";
import { isApplied, type Spawn } from "../history/spawn.ts";
import { compareNames, shareOf, Tally } from "./tally.ts";

/** What came of a decision. A shift that was held, blocked, refuted or refused is `not_applied`. */
export type Shift = "downshifted" | "upshifted" | "not_applied" | "ok" | "unknown";

/** What became of a spawn after its decision. */
export interface Fate extends Pick<Spawn, "status" | "isHonoured" | "isDecidedTwice"> {
  isRedone: boolean;
  /** A later spawn of its session asked for the model that was written. */
  isEchoed: boolean;
}

/** How often one model was changed for another. `tier` is the new model's. */
export interface Move {
  from: string;
  to: string;
  tier?: Tier;
  count: number;
}

function shiftOf({ verdict }: Choice, { applied }: { applied: boolean }): Shift {
  if (verdict === "DOWNSHIFT") return applied ? "downshifted" : "not_applied";
  if (verdict === "UPSHIFT") return applied ? "upshifted" : "not_applied";
  return verdict === "OK" ? "ok" : "unknown";
}

/** Counts of some spawns' decisions and endings. */
export class DecisionFigures {
  /** Every spawn, and each by its state and its child's status. */
  spawns = 0;
  readonly states = new Tally();
  readonly endings = new Tally();
  redone = 0;
  decidedTwice = 0;

  /** The spawns that were open to routing. The counts below are of these alone. */
  decisions = 0;
  readonly shifts = new Tally();
  readonly complexities = new Tally();
  readonly reasons = new Tally();
  readonly entries = new Tally();
  readonly quota = new Tally();
  readonly agentTypes = new Map<string, { decisions: number; unknown_baseline: number }>();
  corrected = 0;
  floored = 0;
  /** One for each decision, or its list-price ratio where the model changed. */
  units = 0;
  /** The applied moves that count as one unit for want of a price. */
  unpriced = 0;
  readonly rewrites = { written: 0, applied: 0, honoured: 0, refuted: 0, inferred: 0 };
  /** Each held spawn, under its first hold code. */
  readonly holds = new Tally();
  readonly #moves = new Map<string, Move>();

  /** The share of decisions that moved down. */
  get downshiftRate(): number | undefined {
    return shareOf(this.shifts.of("downshifted"), this.decisions);
  }

  /** Why spawns were held, commonest first. */
  get holdReasons(): { meaning: string; count: number }[] {
    return this.holds.ranked().map(([code, count]) => ({ meaning: explainHold(code), count }));
  }

  /** The applied model changes, commonest first. */
  get moves(): Move[] {
    return [...this.#moves]
      .sort(([keyA, a], [keyB, b]) => b.count - a.count || compareNames(keyA, keyB))
      .map(([, move]) => move);
  }

  /** Adds a number of spawns that share a choice and a fate. */
  add(choice: Choice, { count, ...fate }: Fate & { count: number }): void {
    this.spawns += count;
    this.states.add(choice.state, count);
    if (fate.status) this.endings.add(fate.status, count);
    if (fate.isRedone) this.redone += count;
    if (fate.isDecidedTwice) this.decidedTwice += count;
    if (choice.isBaseline) return;

    const applied = isApplied(choice, fate.isHonoured);
    this.#addDecisions(choice, count);
    this.shifts.add(shiftOf(choice, { applied }), count);
    this.units += count * (applied ? choice.priceRatio ?? 1 : 1);
    if (choice.changesModel) this.rewrites.written += count;
    if (fate.isHonoured !== undefined) {
      this.rewrites[fate.isHonoured ? "honoured" : "refuted"] += count;
    }
    if (applied && fate.isEchoed) this.rewrites.inferred += count;
    if (applied) this.#addMoves(choice, count);
  }

  #addDecisions(choice: Choice, count: number): void {
    this.decisions += count;
    this.complexities.add(choice.complexity, count);
    for (const code of choice.reasons) this.reasons.add(code, count);
    if (choice.state === "held") this.holds.add(choice.holds[0] ?? "", count);
    if (choice.entry) this.entries.add(choice.entry, count);
    if (choice.quotaStatus) this.quota.add(choice.quotaStatus, count);
    if (choice.isCorrected) this.corrected += count;
    if (choice.isFloored) this.floored += count;
    const type = entryOf(this.agentTypes, choice.agentType, () => ({
      decisions: 0,
      unknown_baseline: 0,
    }));
    type.decisions += count;
    if (!choice.requested) type.unknown_baseline += count;
  }

  #addMoves({ requested, final, priceRatio }: Choice, count: number): void {
    this.rewrites.applied += count;
    if (priceRatio === undefined) this.unpriced += count;
    const move = { from: requested?.id ?? UNKNOWN, to: final?.id ?? UNKNOWN, tier: final?.tier };
    entryOf(this.#moves, JSON.stringify(move), () => ({ ...move, count: 0 })).count += count;
  }
}
