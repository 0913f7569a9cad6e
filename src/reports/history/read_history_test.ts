import assert from "node:assert/strict";
import {
  control,
  ended,
  historyOf,
  jsonLines,
  moved,
  START,
  usage,
} from "../../../tests/support/events.ts";
import { Scratch } from "../../../tests/support/scratch.ts";
import { computeReport } from "../comparison/report.ts";
import { reportJson } from "../comparison/report_json.ts";
import { readHistory } from "./read_history.ts";

function spawnRecords(_, index) {
  const call = `call-${index}`;
  const own = { session_id: `session-${index % 50}`, at: START + index };
  const child = { ...own, agent_hash: `agent-${index}` };
  return [
    (index % 7 ? moved : control)(call, own),
    ended(call, { ...child, child_status: index % 11 ? "completed" : "error" }),
    usage(call, { ...child, usage_part: "first", output_tokens: index }),
    usage(call, { ...child, usage_part: "second" }),
  ];
}

Deno.test("a long log, which is read by shape, gives the report that its records do", () => {
  using scratch = new Scratch();
  const records = Array.from({ length: 1000 }, spawnRecords).flat();
  const padding = `${" ".repeat(65_535)}\n`.repeat(512);
  const path = scratch.write("long.jsonl", jsonLines(records) + padding);
  const options = { period: { days: 0, now: START }, controlShare: 0.1 };
  assert.deepEqual(
    reportJson(computeReport(readHistory(scratch.state, [[{ path }]]), options)),
    reportJson(computeReport(historyOf(records), options)),
  );
});
