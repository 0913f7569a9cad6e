import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { readRules } from "../../adapters/claude-code/read_rules.ts";
import { backdate, writeProject } from "../../tests/support/project_files.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { gatherExclusions } from "./exclusions.ts";
import { walk } from "./walk.ts";

function walked(root, earlier = new Map(), isLate = () => false) {
  const env = (name) => name === "HOME" ? `${root}/..` : undefined;
  const exclusions = gatherExclusions({ root, cwd: root }, { env, readers: [readRules] });
  return walk(root, { earlier, isLate, exclusions });
}
const listed = (root, earlier) =>
  walked(root, earlier).files.filter((path) => !path.endsWith(".gitignore")).sort();
const empty = (paths) => Object.fromEntries(paths.map((path) => [path, ""]));

Deno.test("lists what Git lists, for any mix of nested ignore files", async () => {
  const files = [
    "x.ts",
    "y.md",
    "a/x.ts",
    "a/y.md",
    "a/b/x.ts",
    "a/b/b/y.md",
    "b/x.ts",
    "a/[c]/x.ts",
  ];
  const pattern = fc.tuple(
    fc.constantFrom("", "!"),
    fc.constantFrom(
      "*",
      "*/",
      "*.ts",
      "/x.ts",
      "b",
      "b/",
      "/b",
      "a/b",
      "a/*",
      "**/y.md",
      "b/**",
      "?c?/",
    ),
  ).map((parts) => parts.join(""));
  const text = fc.array(pattern, { maxLength: 3 }).map((lines) => lines.join("\n"));
  using scratch = new Scratch();
  const root = writeProject(scratch, empty(files));
  const git = (...args) =>
    execFileSync("git", args, {
      cwd: root,
      encoding: "utf8",
      env: { ...scratch.env, PATH: Deno.env.get("PATH") },
    });
  git("init", "-q");
  await fc.assert(
    fc.property(text, text, text, (exclude, top, inner) => {
      writeProject(scratch, {
        ".git/info/exclude": exclude,
        ".gitignore": top,
        "a/.gitignore": inner,
      });
      const expected = git("ls-files", "--others", "--exclude-standard").split("\n");
      assert.deepEqual(listed(root), expected.filter((path) => files.includes(path)).sort());
      const inPackage = listed(root).flatMap((path) => /^a\/b\/(.*)/.exec(path)?.[1] ?? []);
      assert.deepEqual(listed(`${root}/a/b`), inPackage);
    }),
    { seed: 1, numRuns: 150 },
  );
});

Deno.test("reads an ignore file with a byte order mark and CRLF", () => {
  using scratch = new Scratch();
  const root = writeProject(scratch, {
    ...empty(["a.ts", "b.ts", "c.ts"]),
    ".gitignore": "\ufeffa.ts\r\n\r\nb.ts\r\n",
  });
  assert.deepEqual(listed(root), ["c.ts"]);
});

Deno.test("an edit to an ignore file reaches folders that have not changed", () => {
  using scratch = new Scratch();
  const root = writeProject(scratch, { ...empty(["src/a.ts", "src/b.ts"]), ".gitignore": "a.ts" });
  backdate(root);
  const { listings } = walked(root);
  assert.equal(walked(root, listings).listings.get("src/"), listings.get("src/"));
  writeProject(scratch, { ".gitignore": "b.ts" });
  assert.deepEqual(listed(root, listings), ["src/a.ts"]);
});

Deno.test("follows no link, to a file or to a folder", () => {
  using scratch = new Scratch();
  const root = writeProject(scratch, empty(["a.ts"]));
  Deno.symlinkSync(scratch.write("outside/b.ts", ""), `${root}/b.ts`);
  Deno.symlinkSync(scratch.path("outside"), `${root}/lib`);
  assert.deepEqual(listed(root), ["a.ts"]);
});

Deno.test("leaves out binaries, dependencies and other repositories", () => {
  using scratch = new Scratch();
  const paths = [
    ".git/HEAD",
    "a.ts",
    "logo.png",
    "node_modules/m/i.js",
    "sub/.git",
    "sub/b.ts",
  ];
  assert.deepEqual(listed(writeProject(scratch, empty(paths))), ["a.ts"]);
});

Deno.test("when time is up, the earlier listings stand in", () => {
  using scratch = new Scratch();
  const root = writeProject(scratch, empty(["src/a.ts"]));
  const earlier = walked(root).listings;
  writeProject(scratch, empty(["src/b.ts"]));
  assert.deepEqual(walked(root, earlier, () => true).files, ["src/a.ts"]);
  scratch.write(".claude/settings.json", { permissions: { deny: ["Read(a.ts)"] } });
  assert.deepEqual(walked(root, earlier, () => true).files, []);
});
