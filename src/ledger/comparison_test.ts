import assert from "node:assert/strict";
import {
  control,
  ended,
  held,
  ledgerOf,
  MINUTE,
  moved,
  START,
  usage,
} from "../../tests/support/events.ts";
import { finding } from "../commands/report/wording.ts";
import { computeReport } from "./report.ts";

const reportOf = (records, controlShare = 0.1) =>
  computeReport(ledgerOf(records), { period: { days: 0, now: START }, controlShare });

/** Completed tasks of about `tokens` each, dealt out over some sessions. */
function tasks(decide, { count, tokens = 1000, sessions = 10 }) {
  return Array.from({ length: count }, (_, index) => {
    const [call, session_id] = [`${decide.name} ${index}`, `session ${index % sessions}`];
    const input_tokens = tokens - 940 + (index % 2 ? 50 : -50);
    return [decide(call), ended(call), usage(call, { input_tokens })].map((record) => ({
      ...record,
      session_id,
    }));
  }).flat();
}

Deno.test("held spawns are routed, and paused and no-route ones are in neither arm", () => {
  const unrandom = [control("p", { reason_codes: ["PAUSED"] }), control("n", { reason_codes: [] })];
  const { comparison } = reportOf([moved("a"), held("b"), control("c"), ...unrandom]);
  assert.deepEqual([comparison.routed.spawns, comparison.control.spawns], [2, 1]);
});

Deno.test("a failed attempt is charged to its own arm, even if a control spawn redoes it", () => {
  const { routed, control: unrouted } = reportOf([
    ...[moved("a"), ended("a"), usage("a")],
    ...[moved("b"), ended("b", { child_status: "error" }), usage("b")],
    ...[control("c", { at: START + 2 * MINUTE }), ended("c"), usage("c")],
  ]).comparison;
  assert.deepEqual([routed.ended, routed.completed, routed.reworkRate, routed.tokensPerTask], [
    2,
    1,
    0.5,
    2000,
  ]);
  assert.equal(unrouted.tokensPerTask, 1000);
});

Deno.test("with too few tasks it gives no difference, and says how many more it needs", () => {
  const records = [...tasks(moved, { count: 18 }), ...tasks(control, { count: 14 })];
  const report = reportOf(records);
  assert.equal(report.comparison.change, undefined);
  assert.match(finding(report).detail, /2 more routed and 6 more control.*about 60 more subagents/);
  assert.match(finding(reportOf(records, 0)).detail, /set DOWNSHIFT_CONTROL_SHARE/);
});

Deno.test("with too few sessions it gives a difference but no interval", () => {
  const few = { count: 20, sessions: 1 };
  const report = reportOf([...tasks(moved, few), ...tasks(control, { ...few, tokens: 2000 })]);
  assert.deepEqual([report.comparison.change, report.comparison.interval], [-0.5, undefined]);
  assert.match(finding(report).detail, /3 more sessions/);
});

Deno.test("the verdict follows the interval, in either direction", () => {
  const verdict = (tokens) =>
    reportOf([
      ...tasks(moved, { count: 20, tokens }),
      ...tasks(control, { count: 20, tokens: 2000 }),
    ])
      .comparison.verdict;
  assert.deepEqual([1500, 2010, 2500].map(verdict), [
    "fewer tokens",
    "no clear difference",
    "more tokens",
  ]);
});
