import { SHIPPED_CATALOG } from "../../src/core/catalog/catalog.ts";
import { LedgerBuilder } from "../../src/ledger/ledger.ts";
import { parseEvent } from "../../src/store/log/event.ts";

export const [OPUS, SONNET, HAIKU] = ["claude-opus-4-6", "claude-sonnet-4-6", "claude-haiku-4-5"];
export const MINUTE = 60_000;

/** A time well within the usual period of a report. */
export const START = Date.now() - 60 * MINUTE;

function record(outcome, { at = START, call, ...fields }) {
  return {
    outcome,
    correlation_id: crypto.randomUUID(),
    timestamp: new Date(at).toISOString(),
    harness: "claude-code",
    session_id: "5e55104a".repeat(8),
    tool_use_hash: call,
    ...fields,
  };
}

/** A move from Opus to Haiku, with only the fields that every writer of the format has. */
export function moved(call, fields = {}) {
  return record("rewrite_emitted", {
    call,
    agent_type: "Explore",
    complexity: "TRIVIAL",
    tier: "small",
    verdict: "DOWNSHIFT",
    reason_codes: ["CLASSIFIER_CONFIDENT"],
    requested_model: OPUS,
    final_model: "haiku",
    estimated_savings: 0.8,
    ...fields,
  });
}

const KEPT = { final_model: OPUS, recommended_model: "haiku", estimated_savings: undefined };

export const held = (call, fields = {}) =>
  moved(call, {
    ...KEPT,
    outcome: "allow",
    corrections: ["R5_RISK_DOWNSHIFT"],
    reason_codes: ["HELD_RISK_DOWNSHIFT"],
    ...fields,
  });

export const control = (call, fields = {}) =>
  moved(call, { ...KEPT, outcome: "baseline", reason_codes: ["CONTROL"], ...fields });

const child = (outcome, call, fields) =>
  record(outcome, { call, agent_hash: `agent of ${call}`, at: START + MINUTE, ...fields });

export const resolved = (call, fields = {}) =>
  child("resolved", call, { final_model: HAIKU, ...fields });

export const ended = (call, fields = {}) =>
  child("child_ended", call, { child_status: "completed", ...fields });

/** 1,000 tokens on Haiku: 100 of work and 900 of cache. */
export const usage = (call, fields = {}) =>
  child("usage", call, {
    final_model: HAIKU,
    input_tokens: 60,
    output_tokens: 40,
    cached_tokens: 900,
    cache_write_tokens: 200,
    ...fields,
  });

export const jsonLines = (records) => records.map((each) => `${JSON.stringify(each)}\n`).join("");

/** Reads records as if they were a log. */
export function ledgerOf(records) {
  const ledger = new LedgerBuilder(SHIPPED_CATALOG);
  for (const each of records) {
    const parsed = parseEvent(JSON.stringify(each));
    if (typeof parsed !== "object") throw new TypeError(`Not a record: ${JSON.stringify(each)}`);
    ledger.add(parsed);
  }
  return ledger.build();
}
