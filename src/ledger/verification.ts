import { TIERS } from "../core/catalog/tier.ts";
import { totalTokens } from "../harness/usage.ts";
import { entryOf } from "../system/memo.ts";
import type { Ledger } from "./ledger.ts";
import { UNKNOWN } from "./logged_decision.ts";
import type { LoggedChild, LoggedSpawn } from "./logged_spawn.ts";
import { shareOf } from "./tally.ts";

/** How the checks of the children on one tier came out. */
export class TierChecks {
  usage_events = 0;
  passed = 0;
  failed = 0;
  /** The child ran no check. */
  none = 0;
  /** The record does not say. */
  unrecorded = 0;
  /** The records that hold any tokens. */
  token_calls = 0;

  constructor(readonly tier: string) {}
}

/** The children's own checks, in the spelling of `verification-report`. */
export interface VerificationFigures {
  usage_events: number;
  /** The share of usage records that say how the checks came out. */
  verification_coverage?: number;
  tiers: TierChecks[];
}

/** Counts the results in the usage records since some time, by the tier that the child ran on. */
export function computeVerification({ runs, strays }: Ledger, since: number): VerificationFigures {
  const byTier = new Map<string, TierChecks>();
  const add = (child: LoggedChild, spawn?: LoggedSpawn) => {
    for (const usage of child.usage.filter(({ at }) => at >= since)) {
      const tier = (usage.ran ?? spawn?.decision.final)?.tier ?? UNKNOWN;
      const checks = entryOf(byTier, tier, () => new TierChecks(tier));
      checks.usage_events++;
      checks[usage.verification ?? "unrecorded"]++;
      if (totalTokens(usage) > 0) checks.token_calls++;
    }
  };
  for (const { spawns } of runs) {
    for (const spawn of spawns) for (const child of spawn.children) add(child, spawn);
  }
  for (const child of strays) add(child);

  const tiers = [...TIERS, UNKNOWN].flatMap((tier) => byTier.get(tier) ?? []);
  const events = tiers.reduce((sum, { usage_events }) => sum + usage_events, 0);
  const unrecorded = tiers.reduce((sum, { unrecorded }) => sum + unrecorded, 0);
  return {
    usage_events: events,
    verification_coverage: shareOf(events - unrecorded, events),
    tiers,
  };
}
