import assert from "node:assert/strict";
import { withAncestors } from "./path.ts";

Deno.test("withAncestors() stops at the root or the limit, on either kind of path", () => {
  assert.deepEqual(withAncestors("/a/b/", 8), ["/a/b/", "/a", "/"]);
  assert.deepEqual(withAncestors("/a/b/c", 1), ["/a/b/c", "/a/b"]);
  assert.deepEqual(withAncestors("C:\\Ana Lu\\x", 8), ["C:\\Ana Lu\\x", "C:\\Ana Lu", "C:"]);
});
