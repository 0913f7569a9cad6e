import assert from "node:assert/strict";
import * as fc from "fast-check";
import { EPOCH_CSV } from "../../../tests/support/tuning.ts";
import { INDEXES, parseCsv, parseIndex } from "./parse_index.ts";

const rated = (id, score) => (
  { id, benchmarks: { artificial_analysis: { intelligence_index: score } } }
);

Deno.test("Epoch's names become model keys, and an unrated model is left out", () => {
  const { credit, scores } = parseIndex(EPOCH_CSV, "eci.csv");
  assert.equal(credit, INDEXES.epoch.credit);
  assert.equal(scores["claude-opus 5.5"], 150);
  assert.ok(!Object.keys(scores).some((key) => key.startsWith("unrated")));
});

Deno.test("a BOM, CRLF, capitals and blank lines change nothing", () => {
  const saved = `\ufeff${EPOCH_CSV.toUpperCase().replaceAll("\n", "\r\n\r\n")}`;
  assert.deepEqual(parseIndex(saved, "a"), parseIndex(EPOCH_CSV, "a"));
});

Deno.test("Epoch's earlier export is read, and a model's lowest variant counts", () => {
  const text = "Model version,ECI Score\ngpt-6-sol_high,150\ngpt-6-sol_low,140\ngpt-6-sol_max,151";
  assert.equal(parseIndex(text, "a").scores["gpt-sol 6"], 140);
});

Deno.test("OpenRouter's list is read, and a bare family takes its newest model's score", () => {
  const data = [
    rated("anthropic/claude-haiku-5.5", 40),
    rated("anthropic/claude-haiku-4.5", 30),
    rated("vendor/unrated", null),
    { id: "vendor/unlisted" },
  ];
  assert.deepEqual(parseIndex(JSON.stringify({ data }), "a").scores, {
    "claude-haiku 4.5": 30,
    "claude-haiku 5.5": 40,
    "claude-haiku ": 40,
  });
});

Deno.test("anything else is refused with its cause", () => {
  assert.throws(() => parseIndex("", "a"), /a is empty/);
  assert.throws(() => parseIndex("<html>Moved</html>", "a"), /neither Epoch's CSV/);
  assert.throws(() => parseIndex("Model;eci\nA;1", "a"), /with commas/);
  assert.throws(() => parseIndex('{"error":"busy"}', "a"), /"data" must be of type array/);
  assert.throws(() => parseIndex("Model,eci\nA,n/a", "a"), /gives A the score "n\/a"/);
  assert.throws(() => parseIndex("Model,eci\nA,", "a"), /gives no model a score/);
  assert.throws(() => parseIndex(`Model,eci${"\nA,1".repeat(2001)}`, "a"), /more than 2000/);
});

Deno.test("quoted fields come back as they were written", async () => {
  const field = fc.string({ unit: fc.constantFrom("a", ",", '"', "\n") }).map((text) =>
    `a${text}a`
  );
  const quote = (text) => `"${text.replaceAll('"', '""')}"`;
  await fc.assert(
    fc.property(fc.array(fc.array(field, { minLength: 1 })), (rows) => {
      assert.deepEqual(parseCsv(rows.map((row) => row.map(quote).join(",")).join("\n")), rows);
    }),
    { seed: 1 },
  );
});
