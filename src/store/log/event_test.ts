import assert from "node:assert/strict";
import * as fc from "fast-check";
import { moved, usage } from "../../../tests/support/events.ts";
import { parseEvent } from "./event.ts";

const parse = (record) => parseEvent(JSON.stringify(record));

Deno.test("a record needs only an outcome and a time", () => {
  const record = parse({ outcome: "allow", timestamp: "2026-03-01T09:00:00.123456789-03:00" });
  assert.equal(record.at, Date.UTC(2026, 2, 1, 12, 0, 0, 123));
});

Deno.test("unknown keys and null fields are accepted", () => {
  assert.equal(parse(moved("a", { later: { x: 1 }, corrections: null })).verdict, "DOWNSHIFT");
});

Deno.test("an unknown kind of record is passed over, not counted", () => {
  assert.equal(parse(moved("a", { outcome: "constructor" })), undefined);
});

Deno.test("a torn line, a bad time and a field of the wrong type are malformed", () => {
  for (const line of [JSON.stringify(moved("a")).slice(0, -9), "null", "[]", "7", "{}"]) {
    assert.equal(parseEvent(line), "malformed", line);
  }
  const records = [
    moved("a", { timestamp: "yesterday" }),
    moved("a", { timestamp: "2026-03-01T25:61:00.000Z" }),
    moved("a", { reason_codes: "CONTROL" }),
    moved("a", { session_id: 7 }),
    usage("a", { input_tokens: -1 }),
    usage("a", { output_tokens: "40" }),
    usage("a", { cached_tokens: 1e300 }),
  ];
  for (const record of records) assert.equal(parse(record), "malformed", JSON.stringify(record));
});

Deno.test("any time that the hook writes is read back exactly", async () => {
  const times = fc.integer({ min: 0, max: 4e12 });
  await fc.assert(fc.property(times, (at) => parse(moved("a", { at })).at === at), { seed: 1 });
});
