import assert from "node:assert/strict";
import { HARNESS_NAMES } from "../../../src/core/catalog/catalog.ts";
import { Scratch } from "../../support/scratch.ts";
import { runOpenCode } from "./rig.ts";

Deno.test("setting up the other harnesses changes nothing in OpenCode's requests", async () => {
  using scratch = new Scratch();
  const requests = async () => (await runOpenCode(scratch, {})).parents.map(({ body }) => body);
  const without = await requests();
  const others = HARNESS_NAMES.filter((name) => name !== "opencode");
  assert.equal((await scratch.run(["setup", ...others, "--yes"])).code, 0);
  assert.deepEqual(await requests(), without);
});
