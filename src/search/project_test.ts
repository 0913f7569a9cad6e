import assert from "node:assert/strict";
import { writeProject } from "../../tests/support/project_files.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { findProject, readConfig } from "./project.ts";

function configOf(content) {
  using scratch = new Scratch();
  return readConfig(
    findProject(writeProject(scratch, { ".downshift/dci.json": content }), scratch.getEnv),
  );
}

Deno.test("the project is the nearest folder with the config or a repository", () => {
  using scratch = new Scratch();
  const root = writeProject(scratch, {
    ".downshift/dci.json": {},
    "a/b/x": "",
    "sub/.git": "",
    "sub/c/x": "",
  });
  const found = (folder) => findProject(`${root}/${folder}`, scratch.getEnv);
  assert.deepEqual([found("a/b").root, found("a/b").hasConfig], [root, true]);
  assert.deepEqual([found("sub/c").root, found("sub/c").hasConfig], [`${root}/sub`, false]);
});

Deno.test("the home directory is never a project", () => {
  using scratch = new Scratch();
  scratch.write(".downshift/dci.json", {});
  assert.equal(findProject(scratch.project, scratch.getEnv).hasConfig, false);
  assert.equal(findProject(scratch.home, scratch.getEnv).isAllowed, false);
});

Deno.test("a config has defaults, and may be saved with a byte order mark or in capitals", () => {
  assert.deepEqual(configOf({}), { mode: "active", budget: 3500 });
  assert.deepEqual(configOf(`\ufeff{\r\n"mode": "Observe", "budget": 900}`), {
    mode: "observe",
    budget: 900,
  });
  assert.equal(configOf({ enabled: false }), undefined);
});

Deno.test("a bad config names its cause", () => {
  assert.throws(() => configOf({ mode: "loud" }), /"mode" must be active or observe/);
  assert.throws(() => configOf({ budget: 99999 }), /"budget"/);
});
