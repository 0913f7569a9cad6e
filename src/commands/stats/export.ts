import { BUCKETS, type Buckets, type TokenKind } from "../../ledger/buckets.ts";
import type { Figures } from "../../ledger/figures.ts";
import type { Pilot } from "../../ledger/pilot.ts";
import { type Stats, tokenObservation } from "../../ledger/stats.ts";
import { compareNames } from "../../ledger/tally.ts";
import type { WeightedSum } from "../../ledger/weighted_sum.ts";
import { rounded, UNOBSERVED } from "../../system/terminal/format.ts";
import { CAVEAT, emptyAdvice, unknownCaution } from "../shared/caveats.ts";

const SCHEMA_VERSION = 3;

const unlessEmpty = (map: Map<string, unknown>) =>
  map.size > 0 ? Object.fromEntries([...map].sort(([a], [b]) => compareNames(a, b))) : undefined;

function savingFields(buckets: Buckets, kind: TokenKind) {
  const { share, ...counts } = buckets.moved(kind);
  return { ...counts, share: share === undefined ? null : rounded(share) };
}

/** Gives the moved tokens: gross, net and share for work, cache and both, or `unobserved`. */
export function savedFields(buckets: Buckets): object | "unobserved" {
  if (!buckets.isObserved) return UNOBSERVED;
  const kinds = ["work", "cache", "total"] as const;
  return Object.fromEntries(kinds.map((kind) => [kind, savingFields(buckets, kind)]));
}

/** Gives the shares of weighted usage that were saved, or `unobserved`. The weights are never given. */
export function weightedFields({ saved, unpricedTokens }: WeightedSum): object | "unobserved" {
  if (!saved) return UNOBSERVED;
  const { high, low } = saved;
  return { saved: rounded(high), saved_low: rounded(low), unpriced_tokens: unpricedTokens };
}

function pilotFields({ spawns, wouldMove, moves, weighted, tokens, movedTokens }: Pilot) {
  if (spawns === 0) return undefined;
  return {
    spawns,
    would_move: wouldMove,
    would_hold: moves.holds.total,
    weighted_usage: weightedFields(weighted),
    tokens: tokens > 0 ? { observed: tokens, would_move: movedTokens } : UNOBSERVED,
    moves: moves.ranked,
    holds: moves.holds,
  };
}

function bucketFields(buckets: Buckets) {
  const sums = Object.fromEntries(BUCKETS.map((bucket) => [bucket, buckets[bucket]]));
  return { ...sums, saved: savedFields(buckets), weighted_usage: weightedFields(buckets.weighted) };
}

function tokenFields({ tokens }: Figures) {
  if (!tokens.buckets.isObserved) return {};
  return {
    ...bucketFields(tokens.buckets),
    by_pair: tokens.pairs.map(({ requested, ran, direction, tokens }) => ({
      requested_model: requested,
      ran_model: ran,
      direction,
      ...tokens.toJSON(),
    })),
    by_model: unlessEmpty(tokens.byModel),
    by_agent_type: unlessEmpty(
      new Map([...tokens.byAgentType].map(([type, buckets]) => [type, bucketFields(buckets)])),
    ),
  };
}

function tokensRerouted({ all, byHarness }: Stats) {
  const harnesses = [...byHarness].map(([harness, figures]) => {
    const status = tokenObservation(harness, figures);
    const usage_source = status === "unobserved" ? "none" : "harness_reported";
    return [harness, { usage_source, status, ...tokenFields(figures) }];
  });
  return {
    basis: "observed child tokens",
    totals: {
      status: all.tokens.buckets.isObserved ? "observed" : "unobserved",
      ...tokenFields(all),
    },
    by_harness: Object.fromEntries(harnesses),
  };
}

/** Lays the figures out as `stats --export` prints them. `dci` is the code-search summary. */
export function exportStats(stats: Stats, dci?: object): object {
  const { counts, tokens, pilot, linkedChildren } = stats.all;
  const { shifts, decisions } = counts;
  return {
    schema_version: SCHEMA_VERSION,
    window_days: stats.period.days,
    generated_at: new Date(stats.period.now).toISOString(),
    weighted_usage: weightedFields(tokens.buckets.weighted),
    no_route: pilotFields(pilot),
    total: decisions,
    downshifted: shifts.of("downshifted"),
    upshifted: shifts.of("upshifted"),
    effort_only: shifts.of("effort_only") || undefined,
    not_applied: shifts.of("not_applied"),
    ok: shifts.of("ok"),
    unknown: shifts.of("unknown"),
    downshift_rate: rounded(counts.downshiftRate ?? 0),
    corrected: counts.guarded,
    policy_floor: counts.floored,
    baseline_no_route: counts.spawns - decisions,
    usage_records: tokens.records,
    usage_linked: linkedChildren,
    rewrite_shifted: counts.rewrites.applied,
    rewrite_honored: counts.rewrites.honoured,
    rewrite_refuted: counts.rewrites.refuted,
    rewrite_honored_inferred: counts.rewrites.inferred,
    norm_baseline: decisions,
    norm_routed: rounded(counts.units),
    observed_child_tokens: tokens.buckets.all.total,
    observed_child_usage: tokens.buckets.all.records,
    by_complexity: counts.complexities,
    by_state: counts.states,
    child_status: counts.endings,
    respawns: counts.redone,
    reason_codes: unlessEmpty(counts.reasons),
    by_entry: unlessEmpty(counts.entries),
    agent_types: unlessEmpty(counts.agentTypes),
    duplicate_tool_use: counts.decidedTwice || undefined,
    hook_errors: unlessEmpty(stats.failures),
    skipped_lines: stats.skipped,
    dci,
    tokens_rerouted: tokensRerouted(stats),
    note: [CAVEAT, unknownCaution(stats), emptyAdvice(stats)].filter(Boolean).join(" "),
  };
}
