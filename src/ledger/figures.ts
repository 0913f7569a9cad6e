import { totalTokens } from "../harness/usage.ts";
import { entryOf } from "../system/memo.ts";
import { type Bucket, Buckets, type Placed, Tokens } from "./buckets.ts";
import { UNKNOWN } from "./logged_decision.ts";
import type { LoggedSpawn, LoggedUsage } from "./logged_spawn.ts";
import { Moves } from "./moves.ts";
import { Pilot } from "./pilot.ts";
import { largestFirst, shareOf, Tally } from "./tally.ts";

/** What came of a decision. A shift that was held, blocked, refuted or refused is `not_applied`. */
export type Shift = "downshifted" | "upshifted" | "effort_only" | "not_applied" | "ok" | "unknown";

/** What a spawn's run says about it. */
export interface Sequel {
  isRedone: boolean;
  /** A later spawn asked for the model that was written. */
  isEchoed: boolean;
}

/** The tokens that were asked of one model and ran on another, or on the same. */
export interface ModelPair {
  requested: string;
  ran: string;
  direction: Bucket;
  tokens: Tokens;
}

/** Tells what came of a spawn's decision. */
export function shiftOf({ decision, isApplied }: LoggedSpawn): Shift {
  const verdict = decision.verdict?.toUpperCase();
  if (verdict === "OK") return "ok";
  if (verdict !== "DOWNSHIFT" && verdict !== "UPSHIFT") return "unknown";
  if (isApplied) return verdict === "DOWNSHIFT" ? "downshifted" : "upshifted";
  return decision.isRewrite && !decision.changesModel ? "effort_only" : "not_applied";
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
  /** The applied model changes, and the holds. */
  readonly moves = new Moves();

  /** The share of decisions that moved down. */
  get downshiftRate(): number | undefined {
    return shareOf(this.shifts.of("downshifted"), this.decisions);
  }

  /** Counts one spawn. */
  add(spawn: LoggedSpawn, { isRedone, isEchoed }: Sequel): void {
    const { decision, status, isHonoured, isApplied } = spawn;
    const { requested, final, priceRatio, entry, quotaStatus } = decision;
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
    if (decision.state === "held") this.moves.holds.add(decision.holds[0] ?? "");
    if (entry) this.entries.add(entry);
    if (quotaStatus) this.quota.add(quotaStatus);
    if (decision.isGuarded) this.guarded++;
    if (decision.isFloored) this.floored++;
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
    this.moves.add(requested, final);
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
  add(usage: LoggedUsage, spawn: LoggedSpawn | undefined, placed: Placed): void {
    this.records++;
    if (totalTokens(usage) === 0) return;
    const decision = spawn?.decision;
    const requested = decision?.requested?.id ?? UNKNOWN;
    const ran = (usage.ran ?? decision?.final)?.id ?? UNKNOWN;
    const direction = placed.bucket;
    this.buckets.add(usage, placed);
    entryOf(this.byAgentType, decision?.agentType ?? UNKNOWN, () => new Buckets()).add(
      usage,
      placed,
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
  readonly pilot = new Pilot();
  /** How many children with usage records have their decision in the period. */
  linkedChildren = 0;

  /** Whether every spawn was made under `no_route`. */
  get isAllPilot(): boolean {
    return this.pilot.spawns > 0 && this.pilot.spawns === this.counts.spawns;
  }
}
