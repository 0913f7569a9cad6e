import assert from "node:assert/strict";
import { Scratch } from "../../../tests/support/scratch.ts";
import { appendRecords } from "./append.ts";
import { rotatedLogs } from "./files.ts";
import { findRecent } from "./recent.ts";

const append = (scratch, record, options) =>
  appendRecords(scratch.state, [record], {
    signal: new AbortController().signal,
    logMaxMb: 100,
    logMaxBackups: 10,
    ...options,
  });
const TINY = 1 / 1024 / 1024;

Deno.test("rotation keeps the newest backups in order, even within one millisecond", async () => {
  using scratch = new Scratch();
  for (let n = 0; n < 40; n++) await append(scratch, { n }, { logMaxMb: TINY, logMaxBackups: 3 });
  const log = scratch.state.path("events.jsonl");
  const kept = [...rotatedLogs(log), log].map((path) => JSON.parse(Deno.readTextFileSync(path)).n);
  assert.deepEqual(kept, [36, 37, 38, 39]);
});

Deno.test("a torn last line does not swallow the next record", async () => {
  using scratch = new Scratch();
  scratch.write(".downshift/events.jsonl", '{"n":');
  await append(scratch, { n: 2 });
  assert.equal(scratch.read(".downshift/events.jsonl"), '{"n":\n{"n":2}\n');
});

Deno.test("a log outside the state directory is never rotated", async () => {
  using scratch = new Scratch();
  scratch.env.DOWNSHIFT_EVENT_LOG = scratch.path("project/team.jsonl");
  for (const n of [1, 2]) await append(scratch, { n }, { logMaxMb: TINY });
  assert.deepEqual(Array.from(Deno.readDirSync(scratch.project), ({ name }) => name), [
    "team.jsonl",
  ]);
  assert.equal(scratch.read("project/team.jsonl"), '{"n":1}\n{"n":2}\n');
});

Deno.test("findRecent() looks into the backup just after a rotation", async () => {
  using scratch = new Scratch();
  for (const key of ["wanted", "other"]) await append(scratch, { key }, { logMaxMb: TINY });
  assert.deepEqual(findRecent(scratch.state, "wanted", () => true), { key: "wanted" });
});
