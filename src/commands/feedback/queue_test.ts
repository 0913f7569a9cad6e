import assert from "node:assert/strict";
import { ended, MINUTE, moved, START, usage } from "../../../tests/support/events.ts";
import { SHIPPED_CATALOG } from "../../core/catalog/catalog.ts";
import { parseEvent } from "../../store/log/event.ts";
import { buildQueue, pendingFirst } from "./queue.ts";

const spawn = (id, minutes) => moved(id, { correlation_id: id, at: START + minutes * MINUTE });
const failed = (id, minutes) => ended(id, { child_status: "error", at: START + minutes * MINUTE });

Deno.test("pending puts failed, redone and check-failed children first, each newest first", () => {
  const records = [
    spawn("redone", 0),
    failed("redone", 1),
    spawn("redo", 2),
    spawn("unchecked", 3),
    usage("unchecked", { verification: "failed" }),
    spawn("failed", 4),
    failed("failed", 5),
    spawn("fine", 30),
    usage("fine", { verification: "passed" }),
    spawn("reviewed", 31),
    failed("reviewed", 32),
  ].map((record) => parseEvent(JSON.stringify(record)));
  const reviews = new Map([["reviewed", { result: "failed" }]]);
  const queue = pendingFirst(buildQueue(records, { catalog: SHIPPED_CATALOG, reviews }));
  assert.deepEqual(queue.map(({ id, trouble }) => [id, trouble]), [
    ["failed", "failed"],
    ["unchecked", "check failed"],
    ["redone", "redone"],
    ["fine", undefined],
    ["redo", undefined],
  ]);
});
