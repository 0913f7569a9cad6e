import assert from "node:assert/strict";
import {
  control,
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
