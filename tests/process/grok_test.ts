import assert from "node:assert/strict";
import { parse } from "smol-toml";
import { Scratch } from "../support/scratch.ts";
import { AUTH_REDESIGN, LOOK_UP } from "../support/tasks.ts";

Deno.test("grok: setup adds a low-effort role and changes no model", async () => {
  using scratch = new Scratch();
  scratch.write(".grok/config.toml", '[subagents.models]\nexplore = "grok-4.6"\n');
  await scratch.run(["setup", "grok", "--yes"]);
  assert.equal(scratch.read(".grok/config.toml"), '[subagents.models]\nexplore = "grok-4.6"\n');
  const role = parse(scratch.read(".grok/roles/downshift-lookup.toml"));
  assert.deepEqual(Object.keys(role), ["description", "reasoning_effort"]);
});

Deno.test("grok: try advises the effort to configure", async () => {
  using scratch = new Scratch();
  for (const [{ prompt }, effort] of [[LOOK_UP, "low"], [AUTH_REDESIGN, "high"]]) {
    const { stdout } = await scratch.run(["try", prompt, "grok"]);
    assert.ok(stdout.includes(`reasoning_effort = "${effort}"`), stdout);
  }
});
