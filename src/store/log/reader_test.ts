import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { jsonLines, moved } from "../../../tests/support/events.ts";
import { Scratch } from "../../../tests/support/scratch.ts";
import { parseEvent } from "./event.ts";
import { ownLog, rotateLog } from "./files.ts";
import { namedLogs } from "./named_logs.ts";
import { LogReader } from "./reader.ts";

const LOG = ".downshift/events.jsonl";
const line = (call) => JSON.stringify(moved(call));
const lines = (...calls) => jsonLines(calls.map((call) => moved(call)));
const readerOf = (log, tailBytes) => new LogReader(log, { parse: parseEvent, tailBytes });
const calls = (events) => Array.from(events, (event) => event.tool_use_hash);

/** Gives each record's call, and after them a "?" for each skipped line. */
const read = (...paths) =>
  namedLogs(paths).logs.map((log) => readerOf(log))
    .flatMap((reader) => [...calls(reader), ..."?".repeat(reader.skipped)]);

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
  assert.throws(() => read(scratch.project), /project holds no log/);
});

Deno.test("a byte order mark, CRLF and blank lines change nothing", () => {
  using scratch = new Scratch();
  const path = scratch.write("e.jsonl", `\ufeff${line("a")}\r\n\r\n\ufeff${line("b")}\r\n`);
  assert.deepEqual(read(path), ["a", "b"]);
});

Deno.test("a torn line and a huge one each count once, and cost no neighbour", () => {
  using scratch = new Scratch();
  const lines = [line("a"), line("x").slice(0, 99), "x".repeat(1e6), line("b"), '{"outc'];
  assert.deepEqual(read(scratch.write("e.jsonl", lines.join("\n"))), ["a", "b", "?", "?", "?"]);
});

Deno.test("records that straddle the reader's chunks are whole", () => {
  using scratch = new Scratch();
  const calls = Array.from({ length: 1500 }, (_, index) => `é${index}`);
  const path = scratch.write("e.jsonl", jsonLines(calls.map((call) => moved(call))));
  assert.deepEqual(read(path), calls);
});

Deno.test("a folder's subfolders and packed logs are read, and our other logs left out", () => {
  using scratch = new Scratch();
  scratch.write("team/ana/events.jsonl", line("a"));
  for (const name of ["setbacks", "ana-loop-events", "context-events"]) {
    scratch.write(`team/ana/${name}.jsonl`, '{"kind":"other"}');
  }
  writeFileSync(scratch.path("team/ci.jsonl.2001.gz"), gzipSync(lines("b")));
  writeFileSync(scratch.path("team/ci.jsonl.gz"), gzipSync(lines("c")));
  assert.deepEqual(read(scratch.path("team")), ["a", "b", "c"]);
  assert.throws(
    () => read(scratch.write("bad.jsonl.gz", "text")),
    /bad.jsonl.gz cannot be unpacked/,
  );
});

Deno.test("each call gives only what was added, and waits for a half-written line", () => {
  using scratch = new Scratch();
  const path = scratch.write(LOG, lines("a"));
  const follower = readerOf(ownLog(scratch.state));
  assert.deepEqual(calls(follower.readOn()), ["a"]);
  const next = lines("b");
  appendFileSync(path, next.slice(0, 50));
  assert.deepEqual(calls(follower.readOn()), []);
  appendFileSync(path, next.slice(50));
  assert.deepEqual(calls(follower), ["b"]);
});

Deno.test("no record is lost to a rotation between two calls", () => {
  using scratch = new Scratch();
  const path = scratch.write(LOG, lines("a"));
  const follower = readerOf(ownLog(scratch.state));
  calls(follower.readOn());
  appendFileSync(path, lines("b"));
  rotateLog(path, 0);
  scratch.write(LOG, lines("c", "d", "e"));
  assert.deepEqual(calls(follower), ["b", "c", "d", "e"]);
});

Deno.test("a log that appears later, or is emptied, is read from its start", () => {
  using scratch = new Scratch();
  const follower = readerOf(ownLog(scratch.state));
  assert.deepEqual(calls(follower.readOn()), []);
  scratch.write(LOG, lines("a", "b"));
  assert.deepEqual(calls(follower.readOn()), ["a", "b"]);
  scratch.write(LOG, lines("c"));
  assert.deepEqual(calls(follower), ["c"]);
});

Deno.test("the end reaches into a rotated file, and a line that it cuts is not counted as torn", () => {
  using scratch = new Scratch();
  scratch.write(`${LOG}.2001`, lines("a", "b", "c"));
  scratch.write(LOG, lines("d"));
  for (const count of [3, 3.5]) {
    const follower = readerOf(ownLog(scratch.state), Math.floor(lines("a").length * count));
    assert.deepEqual(calls(follower), ["b", "c", "d"]);
  }
});
