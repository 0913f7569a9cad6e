import assert from "node:assert/strict";
import { chmodSync, mkdirSync } from "node:fs";
import { Scratch } from "../../../tests/support/scratch.ts";
import { checkStateDirectory, writeFailure } from "./check_state_directory.ts";

Deno.test("the runtime's error for a full disk is named as that", {
  ignore: Deno.build.os !== "linux",
}, () => {
  assert.throws(
    () => Deno.writeTextFileSync("/dev/full", "x"),
    (error) => /the disk that holds state is full/.test(writeFailure("state", error).message),
  );
});

Deno.test("a read-only state directory fails", { ignore: !Deno.uid() }, async () => {
  using scratch = new Scratch();
  mkdirSync(scratch.stateDirectory);
  chmodSync(scratch.stateDirectory, 0o500);
  const [finding] = await checkStateDirectory({ state: scratch.state, sites: [] });
  assert.equal(finding.status, "fail");
  assert.match(finding.message, /is read-only/);
});
