import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { jsonLines, moved } from "../../tests/support/events.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { ownLog } from "./log_files.ts";
import { LogFollower } from "./log_follower.ts";
import { rotateLog } from "./rotate.ts";

const LOG = ".downshift/events.jsonl";
const lines = (...calls) => jsonLines(calls.map((call) => moved(call)));

function read(follower, method = "readOn") {
  const seen = [];
  follower[method]({
    add: (record) => seen.push(record.tool_use_hash),
    skip: () => seen.push("?"),
  });
  return seen;
}

Deno.test("each call gives only what was added, and waits for a half-written line", () => {
  using scratch = new Scratch();
  const path = scratch.write(LOG, lines("a"));
  const follower = new LogFollower(ownLog(scratch.state));
  assert.deepEqual(read(follower), ["a"]);
  const next = lines("b");
  appendFileSync(path, next.slice(0, 50));
  assert.deepEqual(read(follower), []);
  appendFileSync(path, next.slice(50));
  assert.deepEqual(read(follower, "finish"), ["b"]);
});

Deno.test("no record is lost to a rotation between two calls", () => {
  using scratch = new Scratch();
  const path = scratch.write(LOG, lines("a"));
  const follower = new LogFollower(ownLog(scratch.state));
  read(follower);
  appendFileSync(path, lines("b"));
  rotateLog(path, 0);
  scratch.write(LOG, lines("c", "d", "e"));
  assert.deepEqual(read(follower, "finish"), ["b", "c", "d", "e"]);
});

Deno.test("a log that appears later, or is emptied, is read from its start", () => {
  using scratch = new Scratch();
  const follower = new LogFollower(ownLog(scratch.state));
  assert.deepEqual(read(follower), []);
  scratch.write(LOG, lines("a", "b"));
  assert.deepEqual(read(follower), ["a", "b"]);
  scratch.write(LOG, lines("c"));
  assert.deepEqual(read(follower, "finish"), ["c"]);
});

Deno.test("the end reaches into a rotated file, and a line that it cuts is not counted as torn", () => {
  using scratch = new Scratch();
  scratch.write(`${LOG}.2001`, lines("a", "b", "c"));
  scratch.write(LOG, lines("d"));
  for (const count of [3, 3.5]) {
    const follower = new LogFollower(ownLog(scratch.state), Math.floor(lines("a").length * count));
    assert.deepEqual(read(follower, "finish"), ["b", "c", "d"]);
  }
});
