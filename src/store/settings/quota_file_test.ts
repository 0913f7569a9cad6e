import assert from "node:assert/strict";
import { timeSchema } from "./quota_file.ts";

Deno.test("a time must start with its year, since a day and a month can change places", () => {
  const isTime = (text) => timeSchema().safeParse(text).success;
  const times = ["2027-01-02T10:00:00+05:30", "01/02/2027", "1", "2027-13-45"];
  assert.deepEqual(times.map(isTime), [true, false, false, false]);
});
