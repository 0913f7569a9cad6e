import assert from "node:assert/strict";
import {
  control,
  ended,
  held,
  ledgerOf,
  MINUTE,
  moved,
  OPUS,
  START,
  usage,
} from "../../tests/support/events.ts";
import { axisPositions, finding, qualityFinding, qualityRows } from "../commands/report/wording.ts";
import { computeReport } from "./report.ts";

const reportOf = (records, controlShare = 0.1, reviews = undefined) =>
  computeReport(ledgerOf(records), { period: { days: 0, now: START }, controlShare, reviews });

const toSonnet = (call, fields) => moved(call, { final_model: "sonnet", ...fields });
const heldControl = (call) =>
  held(call, { outcome: "baseline", reason_codes: ["CONTROL", "HELD_RISK_DOWNSHIFT"] });
const input = (input_tokens) => ({
  input_tokens,
  final_model: undefined,
  output_tokens: 0,
  cached_tokens: 0,
  cache_write_tokens: 0,
});

/** Completed tasks of about `tokens` each, dealt out over some sessions. Sonnet weighs half of Opus. */
function tasks(decide, { count, tokens = 1000, sessions = 10, spread = 50, status = "completed" }) {
  return Array.from({ length: count }, (_, index) => {
    const [call, session_id] = [`${decide.name} ${status} ${index}`, `session ${index % sessions}`];
    const used = usage(call, input(tokens + (index % 2 ? spread : -spread)));
    return [decide(call), ended(call, { child_status: status }), used]
      .map((record) => ({ ...record, session_id }));
  }).flat();
}

Deno.test("only spawns that would move are compared, and paused and no-route ones are in neither arm", () => {
  const { comparison } = reportOf([
    ...[moved("a"), control("b"), held("c"), heldControl("d")],
    moved("effort only", { final_model: OPUS, final_reasoning_effort: "low" }),
    control("suits already", { verdict: "OK", recommended_model: undefined }),
    ...[control("p", { reason_codes: ["PAUSED"] }), control("n", { reason_codes: [] })],
  ]);
  assert.deepEqual([comparison.routed.spawns, comparison.control.spawns], [1, 1]);
  assert.equal(comparison.notCompared, 4);
});

Deno.test("equal tokens on a cheaper model are a cut, however large the held spawns are", () => {
  const report = reportOf([
    ...[toSonnet, control].flatMap((decide) => tasks(decide, { count: 20 })),
    ...[held, heldControl].flatMap((decide) => tasks(decide, { count: 60, tokens: 9e6 })),
  ]);
  const { weighted, tokens } = report.comparison;
  assert.deepEqual([weighted.change, weighted.verdict, tokens.change], [-0.5, "less", 0]);
  assert.match(finding(report).headline, /50% less weighted usage \(95% interval -5\d% to -4\d%/);
});

Deno.test("tasks that all used the same give a difference, but no interval and no bar", () => {
  for (const tokens of [1000, 1234.567, 2000]) {
    const report = reportOf([
      ...tasks(toSonnet, { count: 23, spread: 0, tokens }),
      ...tasks(control, { count: 21, spread: 0 }),
    ]);
    const { weighted } = report.comparison;
    assert.ok(Math.abs(weighted.change - (tokens / 2000 - 1)) < 1e-9);
    assert.deepEqual([weighted.interval, axisPositions(weighted)], [undefined, undefined]);
    assert.match(finding(report).detail, /no interval/);
  }
});

Deno.test("models without a price are compared by their tokens, and it says so", () => {
  const unpriced = { requested_model: "house-large", recommended_model: "house-small" };
  const movedHouse = (call) => moved(call, { ...unpriced, final_model: "house-small" });
  const controlHouse = (call) => control(call, unpriced);
  const { headline, detail } = finding(reportOf([
    ...tasks(movedHouse, { count: 20, tokens: 2000 }),
    ...tasks(controlHouse, { count: 20 }),
  ]));
  assert.match(`${headline} ${detail}`, /100% more tokens.*known price/);
});

Deno.test("a repeat that was held is charged to the moved spawn that it repeats", () => {
  const later = { at: START + 30 * MINUTE };
  const { weighted } = reportOf([
    ...[toSonnet("a"), ended("a"), usage("a", input(1000))],
    held("b", { reason_codes: ["HELD_REDO"], ...later }),
    ...[ended("b", later), usage("b", { ...input(1000), ...later })],
  ]).comparison.routed.totals;
  const unmoved = reportOf([control("c"), ended("c"), usage("c", input(1000))]).comparison.control;
  assert.equal(weighted.mean / unmoved.totals.weighted.mean, 1.5);
});

Deno.test("each sign of trouble is counted for both groups, and a child only once", () => {
  const records = [moved, control].flatMap((decide) => {
    const task = (name, fields = {}, child = {}) => {
      const call = `${decide.name} ${name}`;
      const session_id = `${decide.name} ${name.split(" ")[0]}`;
      return [
        decide(call, { correlation_id: call, ...fields }),
        ended(call, child),
        usage(call, child),
      ]
        .map((record) => ({ ...record, session_id }));
    };
    const [task_sketch, at] = ["0123456789abcdef", START + 60 * MINUTE];
    return [
      ...task("failed", {}, { child_status: "error", verification: "failed" }),
      ...task("checked", {}, { verification: "failed" }),
      ...task("repeated", { task_sketch }),
      ...task("repeated again", { task_sketch, at }, { at }),
      ...task("marked"),
    ];
  });
  const reviews = new Map(
    ["moved marked", "control marked"].map((id) => [id, { result: "failed" }]),
  );
  const rows = qualityRows(reportOf(records, 0.1, reviews));
  assert.deepEqual(rows.map(([, routed]) => routed), [
    "4 (80%)",
    "1 (20%)",
    "1 (20%)",
    "2 (40%)",
    "1 (20%)",
  ]);
  assert.deepEqual(rows.map(([, , control]) => control), rows.map(([, routed]) => routed));
});

Deno.test("quality is said to fall only where the interval shows it, and failures cost usage", () => {
  const withFailures = (count) =>
    reportOf([
      ...[toSonnet, control].flatMap((decide) => tasks(decide, { count: 20 })),
      ...tasks(toSonnet, { count, status: "error" }),
    ]);
  assert.match(qualityFinding(withFailures(2)).headline, /^No clear change/);
  assert.match(qualityFinding(withFailures(20)).headline, /^Quality fell: 50% .* against 0%/);
  assert.equal(withFailures(20).comparison.weighted.change, 0);
});

Deno.test("a failed attempt is charged to its own arm, even if a control spawn redoes it", () => {
  const { routed, control: unrouted } = reportOf([
    ...[moved("a"), ended("a"), usage("a")],
    ...[moved("b"), ended("b", { child_status: "error" }), usage("b")],
    ...[control("c", { at: START + 2 * MINUTE }), ended("c"), usage("c")],
  ]).comparison;
  assert.deepEqual([
    routed.ended,
    routed.totals.tokens.tasks,
    routed.reworkRate,
    routed.totals.tokens.mean,
  ], [
    2,
    1,
    0.5,
    2000,
  ]);
  assert.equal(unrouted.totals.tokens.mean, 1000);
});

Deno.test("with too few tasks it gives no difference, and says how many more it needs", () => {
  const records = [...tasks(moved, { count: 18 }), ...tasks(control, { count: 14 })];
  const report = reportOf(records);
  assert.equal(report.comparison.weighted.change, undefined);
  assert.match(
    finding(report).detail,
    /2 more moved and 6 more in control.*about 60 more subagents/,
  );
  assert.match(finding(reportOf(records, 0)).detail, /config set control_share 0.1/);
});

Deno.test("with too few sessions it gives a difference but no interval", () => {
  const few = { count: 20, sessions: 1 };
  const report = reportOf([...tasks(moved, few), ...tasks(control, { ...few, tokens: 2000 })]);
  assert.deepEqual([report.comparison.tokens.change, report.comparison.tokens.interval], [
    -0.5,
    undefined,
  ]);
  assert.match(finding(report).detail, /3 more sessions/);
});

Deno.test("the verdict follows the interval, in either direction", () => {
  const verdict = (tokens) =>
    reportOf([
      ...tasks(moved, { count: 20, tokens }),
      ...tasks(control, { count: 20, tokens: 2000 }),
    ])
      .comparison.tokens.verdict;
  assert.deepEqual([1500, 2010, 2500].map(verdict), [
    "less",
    "no clear difference",
    "more",
  ]);
});
