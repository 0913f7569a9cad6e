import assert from "node:assert/strict";
import { parseExamples } from "./example.ts";

const ROWS = [
  { prompt: "List the files", label: "trivial" },
  {
    prompt: "Fix it",
    description: "Fix",
    agent_type: null,
    tier: " Mid",
    risk: true,
    source: "ana/app",
  },
];
const lines = (rows, end = "\n") => rows.map((row) => JSON.stringify(row)).join(end);
const parse = (text) => parseExamples(text, "t.json");

Deno.test("parseExamples() reads classes and tiers in any letter case", () => {
  const [first, second] = parse(JSON.stringify(ROWS)).examples;
  assert.deepEqual([first.tier, first.complexity, first.risk], ["small", "TRIVIAL", false]);
  assert.deepEqual([second.tier, second.risk, second.owner], ["mid", true, "ana"]);
});

Deno.test("parseExamples() reads JSON Lines as Windows saves them like a JSON array", () => {
  assert.deepEqual(parse(`\uFEFF${lines(ROWS, "\r\n\r\n")}\r\n`), parse(JSON.stringify(ROWS)));
});

Deno.test("parseExamples() skips and locates rows with an unknown label", () => {
  const { examples, skipped } = parse(
    lines([...ROWS, { prompt: "x", label: "huge" }, { prompt: "y" }]),
  );
  assert.deepEqual([examples.length, skipped], [2, ["line 3", "line 4"]]);
});

Deno.test("parseExamples() names both places of a duplicate prompt", () => {
  assert.throws(() => parse(lines([...ROWS, ROWS[0]])), /duplicate prompt at line 1 and line 3/);
});

Deno.test("parseExamples() names the line that is not JSON, and the field of the wrong type", () => {
  assert.throws(() => parse(`${lines(ROWS)}\n{"prompt":`), /t\.json, line 3, is not valid JSON/);
  assert.throws(() => parse('[{"prompt":5}]'), /"0\.prompt" must be of type string/);
});

Deno.test("parseExamples() refuses a file with no usable task", () => {
  assert.throws(() => parse(" \n"), /t\.json is empty/);
  assert.throws(() => parse('[{"prompt":"hi"}]'), /has no task whose "label" or "tier"/);
  assert.throws(
    () => parse('[{"text":"hi","label":"mid"}]'),
    /no "prompt" or "description" at item 1/,
  );
});
