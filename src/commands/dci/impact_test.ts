import assert from "node:assert/strict";
import { SHOP, writeProject } from "../../../tests/support/project_files.ts";
import { Scratch } from "../../../tests/support/scratch.ts";
import { refresh } from "../../search/refresh.ts";
import { findUses } from "./impact.ts";

function uses(name, files) {
  using scratch = new Scratch();
  return findUses(refresh(writeProject(scratch, files)), name)
    .map(({ kind, path, line, within = "-" }) => `${kind} ${path}:${line} ${within}`);
}

Deno.test("tells definitions, calls and references apart, with production code first", () => {
  assert.deepEqual(uses("retryDelay", SHOP), [
    "call src/client.ts:2 fetchOrder",
    "definition src/retry.ts:1 -",
    "reference src/retry.test.ts:1 -",
    "call src/retry.test.ts:2 -",
  ]);
});

Deno.test("passes over comments, longer names and other letter case", () => {
  const text = "# take()\ndef run():\n    take_all()\n    Take()\n    pool.take()\ntake()";
  assert.deepEqual(uses("take", { "a.py": text }), ["call a.py:5 run", "call a.py:6 -"]);
});

Deno.test("finds names of one letter, and names with a dollar sign", () => {
  const files = { "a.js": "f(1);\n$http(2);" };
  assert.deepEqual([...uses("f", files), ...uses("$http", files)], [
    "call a.js:1 -",
    "call a.js:2 -",
  ]);
});
