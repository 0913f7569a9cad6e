import assert from "node:assert/strict";
import { parseInterval } from "./follow.ts";

Deno.test("an interval is in seconds unless it says otherwise, and at least 200 ms", () => {
  assert.deepEqual([undefined, "2", "0.5S", "750ms", "1m", "1ms"].map(parseInterval), [
    1000,
    2000,
    500,
    750,
    60_000,
    200,
  ]);
});
