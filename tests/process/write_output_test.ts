import assert from "node:assert/strict";
import { Scratch } from "../support/scratch.ts";
import { LOOK_UP } from "../support/tasks.ts";

Deno.test("train and report say that an output's folder does not exist", async () => {
  using scratch = new Scratch();
  const file = scratch.write("tasks.json", [{ ...LOOK_UP, tier: "small" }]);
  for (const call of [["train", file, "--output"], ["report", "--html"]]) {
    const { code, stderr } = await scratch.run([...call, "none/out.html"]);
    assert.deepEqual([code, stderr], [
      1,
      "downshift: none/out.html cannot be written: its folder does not exist\n",
    ]);
  }
});
