import { explainReason } from "../../core/route/reasons.ts";
import { UNKNOWN } from "../../ledger/logged_decision.ts";
import {
  countsLabel,
  labelOf,
  MARKS,
  savedLabel,
  sessionLine,
  type SessionSummary,
  type Subagent,
} from "../../ledger/session.ts";
import { compact, UNOBSERVED } from "../../system/terminal/format.ts";
import { CAVEAT } from "../shared/caveats.ts";
import { savedFields, weightedFields } from "../stats/export.ts";

/** Lays a session out as `session --json` prints it. */
export function sessionJson(session: SessionSummary): object {
  const { counts, tokens } = session.figures;
  return {
    session: session.id ?? null,
    harness: session.harness,
    paused: session.isPaused,
    updated: new Date(session.updatedAt).toISOString(),
    subagents: counts.spawns,
    switched: counts.states.of("switched"),
    held: counts.states.of("held"),
    by_state: counts.states,
    weighted_usage: weightedFields(tokens.buckets.weighted),
    saved: savedFields(tokens.buckets),
    rows: session.subagents.map(({ number, spawn, title, standing, model, reason, redoes }) => ({
      number,
      timestamp: new Date(spawn.at).toISOString(),
      agent_type: spawn.decision.agentType,
      agent: title?.agent,
      title: title?.description,
      state: spawn.decision.state,
      status: standing,
      requested_model: spawn.decision.requested?.id ?? UNKNOWN,
      model,
      tokens: spawn.tokens ?? UNOBSERVED,
      reason,
      reason_codes: spawn.decision.reasons,
      redoes,
    })),
    note: CAVEAT,
  };
}

/** Lays a session out as labels that an editor's panel can show as they are. */
export function panelJson(session: SessionSummary): object {
  return {
    session: session.id ?? null,
    paused: session.isPaused,
    headline: countsLabel(session.figures),
    saved: savedLabel(session.figures.tokens.buckets),
    status_line: sessionLine(session),
    rows: session.subagents.map((row) => ({
      label: labelOf(row),
      depth: row.depth,
      mark: MARKS[row.standing],
      status: row.standing,
      model: row.model,
      tokens: compact(row.spawn.tokens),
      reason: row.reason,
    })),
    note: CAVEAT,
  };
}

/** Lays one row's decision out as `session --why --json` prints it. */
export function whyJson(
  { id }: SessionSummary,
  { number, spawn, title, reason }: Subagent,
): object {
  const { decision } = spawn;
  return {
    session: id ?? null,
    number,
    agent: title?.agent,
    title: title?.description,
    timestamp: new Date(spawn.at).toISOString(),
    state: decision.state,
    complexity: decision.complexity,
    tier: decision.tier,
    requested_model: decision.requested?.id ?? UNKNOWN,
    final_model: decision.final?.id ?? UNKNOWN,
    recommended_model: decision.changesModel ? undefined : decision.target?.id,
    rewrite_honored: spawn.isHonoured,
    summary: reason,
    reasons: decision.reasons.map((code) => ({ code, meaning: explainReason(code) })),
  };
}

/** Stands in for any of the above when there is no session to show. */
export function noSessionJson(advice: string): object {
  const counts = { subagents: 0, switched: 0, held: 0 };
  return {
    session: null,
    ...counts,
    headline: "No subagents yet",
    saved: UNOBSERVED,
    rows: [],
    note: advice,
  };
}
