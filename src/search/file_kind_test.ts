import assert from "node:assert/strict";
import { kindOf } from "./file_kind.ts";

Deno.test("kindOf knows each language's way of naming tests", () => {
  const paths =
    "a.test.ts a.spec.js test_a.py a_test.go tests/a.rs src/PoolTest.java src/__tests__/a.js";
  for (const path of paths.split(" ")) assert.equal(kindOf(path), "test", path);
});

Deno.test("kindOf tells production code from what lies beside it", () => {
  assert.deepEqual(["src/latest.ts", "examples/a.rs", "api/a.pb.go", "README.md"].map(kindOf), [
    "code",
    "aside",
    "aside",
    "text",
  ]);
});
