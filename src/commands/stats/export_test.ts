import assert from "node:assert/strict";
import {
  control,
  ended,
  HAIKU,
  held,
  ledgerOf,
  MINUTE,
  moved,
  OPUS,
  resolved,
  START,
  usage,
} from "../../../tests/support/events.ts";
import { DAY_MS } from "../../ledger/ledger.ts";
import { computeStats } from "../../ledger/stats.ts";
import { rounded } from "../../system/terminal/format.ts";
import { exportStats } from "./export.ts";

function exported(records, days = 30) {
  return JSON.parse(
    JSON.stringify(exportStats(computeStats(ledgerOf(records), { days, now: START }))),
  );
}

function assertHas(actual, expected) {
  assert.deepEqual(
    Object.fromEntries(Object.keys(expected).map((key) => [key, actual[key]])),
    expected,
  );
}

const UP = {
  verdict: "UPSHIFT",
  requested_model: HAIKU,
  final_model: "opus",
  upshift_cost_ratio: 5,
};

Deno.test("each decision is counted once, and baseline spawns apart", () => {
  const figures = exported([
    ...[moved("a"), usage("a"), moved("b"), resolved("b", { final_model: OPUS }), held("c")],
    ...[moved("d", { ...UP, policy_floor: "frontier" }), control("e"), control("e")],
    held("f", { verdict: "OK", corrections: [], reason_codes: [] }),
    held("g", { verdict: "UNKNOWN", requested_model: "unknown", agent_type: "custom" }),
  ]);
  assertHas(figures, {
    schema_version: 3,
    total: 6,
    downshifted: 1,
    upshifted: 1,
    not_applied: 2,
    ok: 1,
    unknown: 1,
    downshift_rate: 0.166667,
    corrected: 2,
    policy_floor: 1,
    baseline_no_route: 1,
    rewrite_shifted: 2,
    rewrite_honored: 1,
    rewrite_refuted: 1,
    norm_baseline: 6,
    norm_routed: 9.2,
    duplicate_tool_use: 1,
    reason_codes: { CLASSIFIER_CONFIDENT: 3, HELD_RISK_DOWNSHIFT: 2 },
    agent_types: {
      Explore: { decisions: 5, unknown_baseline: 0 },
      custom: { decisions: 1, unknown_baseline: 1 },
    },
  });
});

Deno.test("gross is cheaper, net takes off pricier, and the share is of all tokens", () => {
  const figures = exported([
    ...[
      moved("a"),
      usage("a", { input_tokens: 260 }),
      moved("b", UP),
      usage("b", { final_model: OPUS }),
    ],
    ...[
      usage("stray"),
      usage("empty", {
        input_tokens: 0,
        output_tokens: 0,
        cached_tokens: 0,
        cache_write_tokens: 0,
      }),
    ],
  ]);
  const { cheaper, saved, by_pair } = figures.tokens_rerouted.totals;
  assert.deepEqual(cheaper, {
    records: 1,
    input: 260,
    output: 40,
    cache_read: 700,
    cache_write: 200,
    total: 1200,
  });
  assert.deepEqual(saved.work, { gross: 300, net: 200, observed: 500, share: 0.6 });
  assertHas(by_pair[0], { requested_model: OPUS, ran_model: HAIKU, direction: "cheaper" });
  assertHas(figures, {
    usage_records: 4,
    usage_linked: 2,
    observed_child_usage: 3,
    observed_child_tokens: 3200,
  });
});

Deno.test("a harness without tokens has a status and no zeroes", () => {
  const { totals, by_harness } =
    exported([moved("a"), moved("b", { harness: "kirocrew" })]).tokens_rerouted;
  assert.deepEqual(totals, { status: "unobserved" });
  assert.deepEqual(by_harness, {
    "claude-code": { usage_source: "harness_reported", status: "none_in_window" },
    kirocrew: { usage_source: "none", status: "unobserved" },
  });
});

Deno.test("a decision and its tokens each count by their own time", () => {
  const old = { at: START - 31 * DAY_MS };
  const records = [moved("a", old), usage("a"), moved("b", old), usage("b", old)];
  assertHas(exported(records), { total: 0, usage_records: 1, usage_linked: 0 });
  assert.equal(exported(records).tokens_rerouted.totals.cheaper.total, 1000);
  assertHas(exported(records, 0), { total: 2, usage_records: 2, usage_linked: 2 });
});

Deno.test("honour is inferred from a later spawn that asks for the model written", () => {
  const asking = (minutes) => held("b", { requested_model: HAIKU, at: START + minutes * MINUTE });
  assert.equal(exported([moved("a"), asking(1)]).rewrite_honored_inferred, 1);
  assert.equal(exported([moved("a"), asking(-1)]).rewrite_honored_inferred, 0);
});

Deno.test("the note warns when over a quarter of decisions had an unknown model", () => {
  const records = [moved("a"), moved("b"), moved("c"), held("d", { verdict: "UNKNOWN" })];
  assert.doesNotMatch(exported(records).note, /Caution/);
  assert.match(exported(records.slice(1)).note, /unknown in 1 of 3 decisions/);
});

Deno.test("a name such as __proto__ is counted like any other", () => {
  const { agent_types } = exported([moved("a", { agent_type: "__proto__" })]);
  assert.deepEqual(Object.keys(agent_types), ["__proto__"]);
});

/** Sonnet weighs half of what Opus does, for these. */
const work = (call, fields) =>
  usage(call, { cached_tokens: 0, cache_write_tokens: 0, final_model: undefined, ...fields });
const toSonnet = (call, fields) =>
  moved(call, { final_model: "sonnet", estimated_savings: undefined, ...fields });

Deno.test("what was saved is a share of weighted usage, on the same tokens and on 1.3 times as many", () => {
  const figures = exported([
    toSonnet("a"),
    work("a"),
    held("b"),
    work("b"),
    work("stray", { final_model: "house" }),
  ]);
  assert.deepEqual(figures.weighted_usage, {
    saved: 0.25,
    saved_low: rounded(1 - 1.5 / (1 + 1 / 1.3)),
    unpriced_tokens: 100,
  });
});

Deno.test("a model that is newer than the prices weighs as its family does, on any harness", () => {
  for (const [harness, provider] of [["claude-code", ""], ["opencode", "anthropic/"]]) {
    const [requested_model, final_model] = ["opus", "sonnet"].map((name) =>
      `${provider}claude-${name}-9-9`
    );
    const figures = exported([
      toSonnet("a", { harness, requested_model, final_model }),
      work("a", { harness }),
    ]);
    assert.deepEqual([figures.weighted_usage.saved, figures.norm_routed], [0.5, 0.5], harness);
  }
});

Deno.test("hour-long writes and long requests are priced apart", () => {
  const writes = { input_tokens: 0, output_tokens: 0, cached_tokens: 100, cache_write_tokens: 100 };
  const savedWith = (first, second) =>
    exported([
      moved("a"),
      usage("a", { ...writes, ...first }),
      held("b"),
      work("b", { ...writes, ...second }),
    ])
      .weighted_usage.saved;
  const plain = savedWith({}, {});
  assert.ok(savedWith({}, { cache_write_hour_tokens: 100 }) < plain);
  assert.ok(savedWith({ long_context: [{ above: 100_000, ...writes }] }, {}) < plain);
});

Deno.test("a moved child whose task was given again is a loss", () => {
  const at = START + 5 * MINUTE;
  const again = held("b", { reason_codes: ["HELD_REDO"], at });
  const figures = exported([toSonnet("a"), ended("a"), work("a"), again, work("b", { at })]);
  assert.equal(figures.weighted_usage.saved, -0.5);
});

Deno.test("under no_route it tells what would have moved, and claims no saving", () => {
  const off = { reason_codes: [], recommended_model: "sonnet" };
  const figures = exported([
    ...[control("a", off), work("a"), control("paused", { reason_codes: ["PAUSED"] })],
    ...[held("b", { outcome: "baseline" }), work("b"), control("drawn")],
  ]);
  assert.equal(figures.weighted_usage.saved, 0);
  assert.deepEqual(figures.no_route, {
    spawns: 2,
    would_move: 1,
    would_hold: 1,
    weighted_usage: { saved: 0.25, saved_low: 0.175, unpriced_tokens: 0 },
    tokens: { observed: 200, would_move: 100 },
    moves: [{ from: OPUS, to: "sonnet", tier: "mid", count: 1 }],
    holds: { HELD_RISK_DOWNSHIFT: 1 },
  });
});
