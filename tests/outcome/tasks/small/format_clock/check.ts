import assert from "node:assert/strict";

export default function check({ formatClock }) {
  assert.deepEqual(
    [0, 59.9, 605, 3599, 3600, 90061].map((seconds) => formatClock(seconds)),
    ["0:00", "0:59", "10:05", "59:59", "1:00:00", "25:01:01"],
  );
}
