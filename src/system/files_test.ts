import assert from "node:assert/strict";
import { Scratch } from "../../tests/support/scratch.ts";
import { OpenFile, readFileText } from "./files.ts";

function withFile(content, read) {
  using scratch = new Scratch();
  const file = OpenFile.open(scratch.write("file", content));
  try {
    return read(file);
  } finally {
    file.close();
  }
}

Deno.test("tail() drops the line that it cuts into", () => {
  assert.equal(withFile("first\nsecond\nthird\n", (file) => file.tail(9)), "third\n");
});

Deno.test("lines() yields lines longer than a chunk, and a last one with no line break", () => {
  const lines = ["é".repeat(900_000), "short", "x".repeat(3_000_000), "last"];
  assert.deepEqual(withFile(lines.join("\n"), (file) => [...file.lines()]), lines);
});

Deno.test("readFileText() gives undefined for a missing file, and names why it refuses others", () => {
  using scratch = new Scratch();
  const path = scratch.write("file", "\uFEFF12345");
  assert.equal(readFileText(path, { limit: 100 }), "12345");
  assert.equal(readFileText(scratch.path("none/file"), { limit: 100 }), undefined);
  assert.throws(() => readFileText(path, { limit: 4 }), /is larger than 4 bytes/);
  assert.throws(() => readFileText(scratch.project, { limit: 4 }), /is not a regular file/);
});
