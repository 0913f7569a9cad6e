import assert from "node:assert/strict";
import { jsonLines, moved } from "../../tests/support/events.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { namedLogs } from "./log_files.ts";
import { readLogs } from "./read_logs.ts";

const line = (call) => JSON.stringify(moved(call));

function read(...paths) {
  const seen = [];
  const sink = { add: (record) => seen.push(record.tool_use_hash), skip: () => seen.push("?") };
  readLogs(namedLogs(paths), sink);
  return seen;
}

Deno.test("a named log is read after its rotated files, and without its lock", () => {
  using scratch = new Scratch();
  scratch.write("e.jsonl.20260102T000000.000Z", line("b"));
  scratch.write("e.jsonl.20260101T000000.000Z", line("a"));
  scratch.write("e.jsonl.lock", "x");
  assert.deepEqual(read(scratch.write("e.jsonl", line("c"))), ["a", "b", "c"]);
});

Deno.test("a folder gives each event log in it, even one that has only rotated files", () => {
  using scratch = new Scratch();
  scratch.write("team/laptop.jsonl", line("b"));
  scratch.write("team/ci.jsonl.2001", line("a"));
  scratch.write("team/dci-events.jsonl", "{}");
  scratch.write("team/notes.txt", "x");
  assert.deepEqual(read(scratch.path("team")), ["a", "b"]);
});

Deno.test("a missing log and a folder without one are errors that name the path", () => {
  using scratch = new Scratch();
  assert.throws(() => read(scratch.path("gone.jsonl")), /gone\.jsonl does not exist/);
  assert.throws(() => read(scratch.project), /project holds no \.jsonl file/);
});

Deno.test("a byte order mark, CRLF and blank lines change nothing", () => {
  using scratch = new Scratch();
  const path = scratch.write("e.jsonl", `\ufeff${line("a")}\r\n\r\n\ufeff${line("b")}\r\n`);
  assert.deepEqual(read(path), ["a", "b"]);
});

Deno.test("a torn line and a huge one each count once, and cost no neighbour", () => {
  using scratch = new Scratch();
  const lines = [line("a"), line("x").slice(0, 99), "x".repeat(1e6), line("b"), '{"outc'];
  assert.deepEqual(read(scratch.write("e.jsonl", lines.join("\n"))), ["a", "?", "?", "b", "?"]);
});

Deno.test("records that straddle the reader's chunks are whole", () => {
  using scratch = new Scratch();
  const calls = Array.from({ length: 1500 }, (_, index) => `é${index}`);
  const path = scratch.write("e.jsonl", jsonLines(calls.map((call) => moved(call))));
  assert.deepEqual(read(path), calls);
});
