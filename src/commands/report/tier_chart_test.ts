import assert from "node:assert/strict";
import { Tally } from "../../ledger/tally.ts";
import { tierChart } from "./tier_chart.ts";

const chartOf = (...days) =>
  tierChart(new Map(days.map((day) => [day, new Tally([["small", 500]])]))).source;
const columnsIn = (chart) => chart.match(/<div title=/g).length;

Deno.test("a day without tokens keeps its place", () => {
  assert.equal(columnsIn(chartOf(2, 0)), 3);
});

Deno.test("a long history is drawn in weeks, whose days add up", () => {
  const chart = chartOf(0, 1, 365);
  assert.equal(columnsIn(chart), 53);
  assert.match(chart, /1970-01-01: small 1k"/);
});
