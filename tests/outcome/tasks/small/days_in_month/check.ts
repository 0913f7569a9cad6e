import assert from "node:assert/strict";

export default function check({ daysInMonth }) {
  const lengths = Array.from({ length: 12 }, (_, index) => daysInMonth(2023, index + 1));
  assert.deepEqual(lengths, [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]);
  assert.deepEqual([1900, 2000, 2024].map((year) => daysInMonth(year, 2)), [28, 29, 29]);
}
