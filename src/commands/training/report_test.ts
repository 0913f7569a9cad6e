import assert from "node:assert/strict";
import { formatReport } from "./format_report.ts";
import { buildReport, gateFailures } from "./report.ts";

function outcome(label, tier, { served = tier, risk = false, prompt = "task" } = {}) {
  return { example: { task: { prompt }, tier: label, risk }, tier, served };
}

const OUTCOMES = [
  outcome("small", "small"),
  outcome("small", "mid"),
  outcome("mid", "small", { risk: true }),
  outcome("mid", "mid", { served: "frontier", risk: true }),
  outcome("frontier", "mid", { prompt: "Design\n\x1b[2J it" }),
  outcome("frontier", "mid", { served: "frontier" }),
];

Deno.test("buildReport() takes the four measures on the tier served, and accuracy on the tier chosen", () => {
  const { tier_accuracy, capture, unsafe, frontier_down, risk_down, frontier_to_mid } = buildReport(
    OUTCOMES,
  );
  assert.deepEqual(
    [tier_accuracy, capture, unsafe, frontier_down, risk_down, frontier_to_mid],
    [2 / 6, 4 / 6, 2 / 6, 1 / 2, 1 / 2, 1],
  );
});

Deno.test("buildReport() gives null, not zero, for a share of nothing", () => {
  const { frontier_down, intervals, class_accuracy } = buildReport([outcome("mid", "mid")]);
  assert.deepEqual([frontier_down, intervals.frontier_down, class_accuracy], [null, null, null]);
});

Deno.test("buildReport() gives intervals of the textbook width", () => {
  const half = Array.from({ length: 400 }, (_, i) => outcome("small", i % 2 ? "small" : "mid"));
  const { tier_accuracy, unsafe } = buildReport(half).intervals;
  assert.ok(Math.abs(tier_accuracy[0] - 0.451) < 0.01 && Math.abs(tier_accuracy[1] - 0.549) < 0.01);
  assert.deepEqual(unsafe.map((end) => end.toFixed(4)), ["0.0000", "0.0095"]);
});

Deno.test("formatReport() lists each downgraded frontier task as plain text", () => {
  const text = formatReport(buildReport(OUTCOMES));
  assert.match(text, /mid +Design \\u001b\[2J it\n +mid, held +task$/);
});

Deno.test("gateFailures() names each limit that is broken", () => {
  const report = buildReport([...OUTCOMES, outcome("frontier", "small")]);
  assert.deepEqual(gateFailures(report, { maxFrontierToMid: 0.5 }), [
    "tier accuracy is 28.6%, under 60.0%",
    "frontier → small happened to 1 of the tasks",
    "frontier → mid is 66.7%, over 50.0%",
  ]);
  assert.deepEqual(gateFailures(buildReport([outcome("mid", "mid")])), []);
});

Deno.test("buildReport() claims no certainty from a few tasks that were all right", () => {
  const { intervals } = buildReport(Array(4).fill(outcome("small", "small")));
  for (const [low, high] of [intervals.tier_accuracy, intervals.capture]) {
    assert.deepEqual([low.toFixed(2), high.toFixed(2)], ["0.51", "1.00"]);
  }
});
