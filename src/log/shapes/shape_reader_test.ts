import assert from "node:assert/strict";
import * as fc from "fast-check";
import { feedLine } from "../log_cursor.ts";
import { byShape } from "./shape_reader.ts";

const hash = fc.stringMatching(/^[0-9a-f]{0,20}$/);
const count = fc.oneof(fc.nat(), fc.maxSafeNat());
const timestamp = fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true })
  .map((date) => date.toISOString());
const decimal = fc.integer({ min: -99, max: 99 }).map((tenths) => tenths / 10);
const base = { correlation_id: hash, timestamp, session_id: hash, tool_use_hash: hash };

const lines = fc.oneof(
  fc.record({
    outcome: fc.constant("allow"),
    ...base,
    reason_codes: fc.constantFrom(["RISK"], ["RISK", "CONTROL"]),
    features: fc.array(decimal, { minLength: 1, maxLength: 4 }),
    feature_layout: fc.constantFrom(1, 12),
  }),
  fc.record({
    outcome: fc.constant("usage"),
    ...base,
    rewrite_honored: fc.boolean(),
    input_tokens: count,
    cached_tokens: count,
  }),
).map((record) => JSON.stringify(record));

const damage = fc.record({
  place: fc.nat(),
  cut: fc.constantFrom(0, 1, 1, 1, 2, 999),
  paste: fc.constantFrom("", ...'"\\,:{}[]-.e03469TZ \0\r\n\x7fé😀', "null", ',"at":1', "\\u0041"),
});

function damaged(line, { place, cut, paste }) {
  const start = place % (line.length + 1);
  return line.slice(0, start) + paste + line.slice(start + cut);
}

/** Offers each text to a sink as a cursor would. */
function feed(texts, sink) {
  for (const text of texts) {
    if (!sink.ignores?.(text)) text.split("\n").forEach((line) => feedLine(line, sink));
  }
}

function assertReadAlike(texts) {
  const [quickly, plainly] = [[], []];
  const into = (seen) => ({ add: (record) => seen.push({ ...record }), skip: () => seen.push(0) });
  feed(texts, byShape(into(quickly), 1));
  feed(texts, into(plainly));
  assert.deepEqual(quickly, plainly);
}

Deno.test("well-formed and damaged lines read as they do one by one", async () => {
  const log = fc.array(fc.tuple(lines, fc.array(damage, { minLength: 20, maxLength: 40 })));
  const readsAlike = fc.property(log, (log) =>
    assertReadAlike(log.flatMap(([line, damages]) =>
      // Twice, since the first reading of a shape only teaches it.
      damages.map((each) => damaged(line, each)).map((bad) => `${line}\n${bad}\n${bad}`)
    )));
  await fc.assert(readsAlike, { seed: 1, numRuns: 40 });
});

Deno.test("a line reads alike whichever one character of it is changed", () => {
  const line = '{"outcome":"usage","timestamp":"2028-02-29T23:59:59.999Z","agent_hash":"abcdef",' +
    '"input_tokens":900719925474099,"features":[-0.5,10],"n":1}';
  for (let place = 0; place <= line.length; place++) {
    for (const paste of ["", ...'"\\,}]-.e0469 \0\r\né']) {
      assertReadAlike([line, ...[0, 1].map((cut) => damaged(line, { place, cut, paste }))]);
    }
  }
});

Deno.test("lines that differ only in ids, time, counts and line ending are parsed once", () => {
  const lineOf = (day) =>
    JSON.stringify({
      outcome: "usage",
      timestamp: `2026-03-0${day}T09:00:00.000Z`,
      agent_hash: "a".repeat(day),
      input_tokens: 10 ** day,
      features: [day, -0.5],
    });
  const records = new Set();
  const sink = byShape({ add: (record) => records.add(record), skip: assert.fail }, 1);
  feed([`${lineOf(1)}\n${lineOf(2)}\r\n${lineOf(3)}`, lineOf(4)], sink);
  assert.equal(records.size, 2);
});

Deno.test("a field with too many values to learn is still read", () => {
  const lineOf = (_, n) => JSON.stringify({ outcome: "allow", timestamp: "2026-03-01", n: n % 99 });
  assertReadAlike(Array.from({ length: 200 }, lineOf));
});

Deno.test("characters of several bytes do not shift one line's counts onto another", () => {
  const lineOf = (n) => `{"outcome":"usage","timestamp":"2026-03-01","input_tokens":${n}}\n`;
  assertReadAlike([`${"é".repeat(lineOf(1).length)}\n${lineOf(1)}${lineOf(2)}`]);
});
