import assert from "node:assert/strict";
import { Scratch } from "../../tests/support/scratch.ts";

const ignore = Deno.build.os === "windows";

Deno.test("State refuses a linked file and a linked folder", { ignore }, () => {
  using scratch = new Scratch();
  scratch.write(".downshift/other", "");
  Deno.symlinkSync(scratch.write("project/secret", "x"), scratch.path(".downshift/config.json"));
  Deno.symlinkSync(scratch.project, scratch.path(".downshift/paused"));
  assert.throws(() => scratch.state.text("config.json"), /symbolic link/);
  assert.throws(() => scratch.state.write("paused/secret", ""), /symbolic link/);
  assert.equal(scratch.read("project/secret"), "x");
});

Deno.test("State makes folders 0700 and files 0600", { ignore }, () => {
  using scratch = new Scratch();
  scratch.state.write("paused/a", "");
  const modes = ["", "/paused", "/paused/a"].map((name) =>
    Deno.statSync(scratch.stateDirectory + name).mode & 0o777
  );
  assert.deepEqual(modes, [0o700, 0o700, 0o600]);
});

Deno.test("the legacy directory is used only while it alone exists", () => {
  using scratch = new Scratch();
  scratch.write(".harness-downshift/events.jsonl", "");
  assert.match(scratch.state.locations.directory, /\.harness-downshift$/);
  scratch.write(".downshift/events.jsonl", "");
  assert.match(scratch.state.locations.directory, /\/\.downshift$/);
});
