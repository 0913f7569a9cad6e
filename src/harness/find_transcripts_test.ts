import assert from "node:assert/strict";
import { Scratch } from "../../tests/support/scratch.ts";
import { findTranscripts } from "./find_transcripts.ts";

const pathsOf = ({ files }) => files.map(({ path }) => path);

Deno.test("a file is found once, through links, loops and overlapping folders", () => {
  using scratch = new Scratch();
  const path = scratch.write("history/app/a.jsonl", "{}");
  scratch.write("history/app/notes.txt", "{}");
  Deno.symlinkSync(scratch.path("history"), scratch.path("history/app/loop"));
  Deno.symlinkSync(path, scratch.path("history/again.jsonl"));
  const roots = ["history", "history/app", "missing"].map((name) => scratch.path(name));
  assert.deepEqual(findTranscripts(roots), { files: [{ path, size: 2 }], problems: [] });
});

Deno.test("a file last written before the period is left out", () => {
  using scratch = new Scratch();
  Deno.utimeSync(scratch.write("old.jsonl", "{}"), 1000, 1000);
  const fresh = scratch.write("new.jsonl", "{}");
  assert.deepEqual(pathsOf(findTranscripts([scratch.home], { since: 2_000_000 })), [fresh]);
});

Deno.test("a compressed rollout is reported, not passed over", () => {
  using scratch = new Scratch();
  const path = scratch.write("rollout-1.jsonl.zst", "x");
  assert.deepEqual(findTranscripts([scratch.home]).problems, [`${path} is compressed`]);
});
