import assert from "node:assert/strict";
import { posix } from "node:path";
import * as fc from "fast-check";
import { localPath, resolvePath, withAncestors } from "./path.ts";

Deno.test("withAncestors() stops at the root or the limit, on either kind of path", () => {
  assert.deepEqual(withAncestors("/a/b/", 8), ["/a/b/", "/a", "/"]);
  assert.deepEqual(withAncestors("/a/b/c", 1), ["/a/b/c", "/a/b"]);
  assert.deepEqual(withAncestors("C:\\Ana Lu\\x", 8), ["C:\\Ana Lu\\x", "C:\\Ana Lu", "C:"]);
});

Deno.test("localPath() finds a drive's folder on Windows, however it is spelled", () => {
  const spellings = ["c:/a b", "/c:/a b", "/c%3A/a%20b", "file:///c%3A/a%20b", "/mnt/c/a b"];
  for (const path of spellings) assert.equal(localPath(path, "windows"), "c:/a b");
  assert.equal(localPath("\\\\?\\C:\\100%", "windows"), "C:\\100%");
});

Deno.test("localPath() gives nothing for a folder of another system", () => {
  const remote = ["\\\\wsl$\\Debian\\a", "vscode-remote://wsl+Debian/a", "file://server/a"];
  for (const path of [...remote, "//server/a", "/home/a"]) assert.ok(!localPath(path, "windows"));
  for (const path of [...remote, "C:\\a", "/c:/a"]) assert.ok(!localPath(path, "linux"));
  assert.equal(localPath("/mnt/c/100%", "linux"), "/mnt/c/100%");
});

Deno.test("resolvePath() agrees with node:path, from an absolute or a relative folder", async () => {
  const path = fc.tuple(
    fc.constantFrom("", "/"),
    fc.array(fc.constantFrom("a", "b c", ".", "..", "~x", "d/"), { minLength: 1 }),
  ).map(([root, parts]) => root + parts.join("/"));
  await fc.assert(
    fc.property(path, path, (folder, name) => {
      const expected = posix.join(name.startsWith("/") ? "" : folder, name);
      assert.equal(resolvePath(folder, name, { home: "/h" }), expected.replace(/(?<=.)\/$/, ""));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("resolvePath() keeps a drive or a share, and expands a leading ~", () => {
  assert.equal(resolvePath("C:\\a", "..\\..\\b"), "C:/b");
  assert.equal(resolvePath("/a", "\\\\server\\share\\b"), "//server/share/b");
  assert.equal(resolvePath("/a", "~/b", { home: "/$&" }), "/$&/b");
});
