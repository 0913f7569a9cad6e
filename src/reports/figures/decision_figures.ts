import type { Tier } from "../../classify/tier.ts";
import { entryOf } from "../entry_of.ts";
import { type Choice, explainHold } from "../history/choice.ts";
import { UNKNOWN } from "../history/model_names.ts";
import type { Spawn } from "../history/spawn.ts";
import { compareNames, shareOf, Tally } from "./tally.ts";

/** What came of a decision. A shift that was held, blocked, refuted or refused is `not_applied`. */
export type Shift = "downshifted" | "upshifted" | "not_applied" | "ok" | "unknown";

/** What only the rest of a spawn's run can tell. */
export interface Sequel {
  isRedone: boolean;
  /** A later spawn asked for the model that was written. */
  isEchoed: boolean;
}

/** How often one model was changed for another. `tier` is the new model's. */
export interface Move {
  from: string;
  to: string;
  tier?: Tier;
  count: number;
}

function shiftOf({ verdict }: Choice, { isApplied }: { isApplied: boolean }): Shift {
  if (verdict === "DOWNSHIFT") return isApplied ? "downshifted" : "not_applied";
  if (verdict === "UPSHIFT") return isApplied ? "upshifted" : "not_applied";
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
  readonly rewrites = { written: 0, applied: 0, honoured: 0, refuted: 0, inferred: 0 };
  /** Each held spawn, under its first hold code. */
  readonly holds = new Tally();
  readonly #moves = new Map<string, Map<string, Move>>();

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
    return [...this.#moves.values()].flatMap((moves) => [...moves.values()])
      .sort((a, b) => b.count - a.count || compareNames(a.from + a.to, b.from + b.to));
  }

  /** Adds a spawn. */
  add(spawn: Spawn, sequel: Sequel): void {
    const { choice, status } = spawn;
    this.spawns++;
    this.states.add(choice.state);
    if (status) this.endings.add(status);
    if (sequel.isRedone) this.redone++;
    if (spawn.isDecidedTwice) this.decidedTwice++;
    if (choice.isBaseline) return;

    const { isApplied } = spawn;
    this.#addChoice(choice);
    this.shifts.add(shiftOf(choice, { isApplied }));
    this.units += isApplied ? choice.priceRatio : 1;
    if (choice.changesModel) this.#addRewrite(spawn, sequel);
  }

  #addChoice(choice: Choice): void {
    this.decisions++;
    this.complexities.add(choice.complexity);
    for (const code of choice.reasons) this.reasons.add(code);
    if (choice.state === "held") this.holds.add(choice.holds[0] ?? "");
    if (choice.entry) this.entries.add(choice.entry);
    if (choice.quotaStatus) this.quota.add(choice.quotaStatus);
    if (choice.isCorrected) this.corrected++;
    if (choice.isFloored) this.floored++;
    const type = entryOf(this.agentTypes, choice.agentType, () => ({
      decisions: 0,
      unknown_baseline: 0,
    }));
    type.decisions++;
    if (!choice.requested) type.unknown_baseline++;
  }

  #addRewrite({ choice, isHonoured }: Spawn, { isEchoed }: Sequel): void {
    const { rewrites } = this;
    rewrites.written++;
    if (isHonoured === false) {
      rewrites.refuted++;
      return;
    }
    rewrites.applied++;
    if (isHonoured) rewrites.honoured++;
    if (isEchoed) rewrites.inferred++;
    const [from, to] = [choice.requested?.id ?? UNKNOWN, choice.final?.id ?? UNKNOWN];
    const moves = entryOf(this.#moves, from, () => new Map<string, Move>());
    entryOf(moves, to, () => ({ from, to, tier: choice.final?.tier, count: 0 })).count++;
  }
}
