// These need mounts of their own, which the harness tests' namespace gives them.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { run } from "../../../src/tasks/run.ts";
import { routeLookUp } from "../../support/hooks.ts";
import { Scratch } from "../../support/scratch.ts";
import { assertIsolated } from "../isolation.ts";

async function mountState({ stateDirectory }, options) {
  assertIsolated();
  mkdirSync(stateDirectory);
  await run("mount", ["-t", "tmpfs", "-o", `mode=700,${options}`, "tmpfs", stateDirectory]);
  return { [Symbol.asyncDispose]: () => run("umount", [stateDirectory]) };
}

Deno.test("on a full disk the spawn runs unchanged, doctor says why, and routing resumes with room", async () => {
  using scratch = new Scratch();
  await using _mount = await mountState(scratch, "size=64k");
  assert.throws(() => scratch.write(".downshift/filler", "x".repeat(100_000)), /space/i);
  assert.equal(await routeLookUp(scratch), undefined);
  assert.match((await scratch.run(["doctor"])).stdout, /^fail .* is full/m);
  Deno.removeSync(scratch.path(".downshift/filler"));
  assert.equal(await routeLookUp(scratch), "haiku");
});

Deno.test("with a read-only state directory the spawn runs unchanged, and doctor says why", async () => {
  using scratch = new Scratch();
  await using _mount = await mountState(scratch, "ro");
  assert.equal(await routeLookUp(scratch), undefined);
  assert.match((await scratch.run(["doctor"])).stdout, /^fail .*read-only/m);
});
