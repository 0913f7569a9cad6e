import type { Tier } from "../core/catalog/tier.ts";
import { totalTokens } from "../harness/usage.ts";
import { entryOf } from "../system/memo.ts";
import { type Bucket, bucketOf, Buckets, Tokens } from "./buckets.ts";
import { explainHold, UNKNOWN } from "./logged_decision.ts";
import type { LoggedSpawn, LoggedUsage } from "./logged_spawn.ts";
import { compareNames, shareOf, Tally } from "./tally.ts";

/** What came of a decision. A shift that was held, blocked, refuted or refused is `not_applied`. */
export type Shift = "downshifted" | "upshifted" | "effort_only" | "not_applied" | "ok" | "unknown";

/** What a spawn's run says about it. */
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

/** The tokens that were asked of one model and ran on another, or on the same. */
export interface ModelPair {
  requested: string;
  ran: string;
  direction: Bucket;
  tokens: Tokens;
}

function shiftOf({ decision: { event, changesModel }, isApplied }: LoggedSpawn): Shift {
  const verdict = event.verdict?.toUpperCase();
  if (verdict === "OK") return "ok";
  if (verdict !== "DOWNSHIFT" && verdict !== "UPSHIFT") return "unknown";
  if (isApplied) return verdict === "DOWNSHIFT" ? "downshifted" : "upshifted";
  return event.outcome === "rewrite_emitted" && !changesModel ? "effort_only" : "not_applied";
}

function largestFirst<Value>(
  values: Map<string, Value>,
  sizeOf: (value: Value) => number,
): Value[] {
  return [...values].sort(([keyA, a], [keyB, b]) =>
    sizeOf(b) - sizeOf(a) || compareNames(keyA, keyB)
  )
    .map(([, value]) => value);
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
  /** Those against which a guardrail stood, and those that a policy's floor raised. */
  guarded = 0;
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
    return largestFirst(this.#moves, ({ count }) => count);
  }

  /** Counts one spawn. */
  add(spawn: LoggedSpawn, { isRedone, isEchoed }: Sequel): void {
    const { decision, status, isHonoured, isApplied } = spawn;
    const { event, requested, final, priceRatio } = decision;
    this.spawns++;
    this.states.add(decision.state);
    if (status) this.endings.add(status);
    if (isRedone) this.redone++;
    if (spawn.isDecidedTwice) this.decidedTwice++;
    if (decision.isUnrouted) return;

    this.decisions++;
    this.shifts.add(shiftOf(spawn));
    this.complexities.add(decision.complexity);
    for (const code of decision.reasons) this.reasons.add(code);
    if (decision.state === "held") this.holds.add(decision.holds[0] ?? "");
    if (event.entry) this.entries.add(event.entry);
    if (event.quota_status) this.quota.add(event.quota_status);
    if (event.corrections?.length) this.guarded++;
    if (event.policy_floor) this.floored++;
    const type = entryOf(
      this.agentTypes,
      decision.agentType,
      () => ({ decisions: 0, unknown_baseline: 0 }),
    );
    type.decisions++;
    if (!requested) type.unknown_baseline++;
    this.units += isApplied ? priceRatio ?? 1 : 1;
    if (decision.changesModel) this.rewrites.written++;
    if (isHonoured !== undefined) this.rewrites[isHonoured ? "honoured" : "refuted"]++;
    if (!isApplied) return;

    this.rewrites.applied++;
    if (isEchoed) this.rewrites.inferred++;
    if (priceRatio === undefined) this.unpriced++;
    const [from, to, tier] = [requested?.id ?? UNKNOWN, final?.id ?? UNKNOWN, final?.tier];
    entryOf(this.#moves, `${from}\n${to}\n${tier}`, () => ({ from, to, tier, count: 0 })).count++;
  }
}

/** The observed tokens of some spawns, cut every way that a view needs. */
export class TokenFigures {
  readonly buckets = new Buckets();
  readonly byAgentType = new Map<string, Buckets>();
  readonly byModel = new Map<string, Tokens>();
  readonly #pairs = new Map<string, ModelPair>();
  /** Every usage record, those without tokens included. */
  records = 0;

  /** Counts one usage record, with its spawn if that is known. */
  add(usage: LoggedUsage, spawn: LoggedSpawn | undefined): void {
    this.records++;
    if (totalTokens(usage) === 0) return;
    const decision = spawn?.decision;
    const requested = decision?.requested?.id ?? UNKNOWN;
    const ran = (usage.ran ?? decision?.final)?.id ?? UNKNOWN;
    const direction = bucketOf(usage, spawn);
    this.buckets.add(usage, direction);
    entryOf(this.byAgentType, decision?.agentType ?? UNKNOWN, () => new Buckets()).add(
      usage,
      direction,
    );
    entryOf(this.byModel, ran, () => new Tokens()).add(usage);
    const newPair = () => ({ requested, ran, direction, tokens: new Tokens() });
    entryOf(this.#pairs, `${requested}\n${ran}\n${direction}`, newPair).tokens.add(usage);
  }

  /** The model pairs, most tokens first. */
  get pairs(): ModelPair[] {
    return largestFirst(this.#pairs, ({ tokens }) => tokens.total);
  }
}

/** The figures of one harness, or of all. */
export class Figures {
  readonly counts = new DecisionFigures();
  readonly tokens = new TokenFigures();
  /** How many children with usage records have their decision in the period. */
  linkedChildren = 0;
}
