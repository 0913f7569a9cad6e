import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { held, jsonLines, moved, usage } from "../support/events.ts";
import { Scratch } from "../support/scratch.ts";

Deno.test("plain downshift gives the state and the next step, from a new home to a broken one", async () => {
  using scratch = new Scratch();
  async function shown(args = [], options) {
    const { code, stdout, stderr } = await scratch.run(args, options);
    assert.deepEqual([code, stderr], [0, ""]);
    return stdout;
  }
  assert.match(await shown(), /Not set up[^]*No coding agent[^]*downshift setup/);

  scratch.write(".claude/settings.json", {});
  assert.match(await shown(), /Found here: Claude Code[^]*downshift replay/);

  await scratch.run(["setup", "claude-code", "--yes"]);
  assert.match(await shown(), /Set up in Claude Code\. No subagent has been seen yet/);
  assert.ok(!existsSync(scratch.stateDirectory));

  scratch.write(".downshift/events.jsonl", jsonLines([moved("a"), usage("a"), held("b")]));
  assert.match(
    await shown(),
    /Routing in Claude Code[^]*2 subagents · 1 moved · 1 held[^]*saved \d+%/i,
  );
  const off = await shown(["--json"], { env: { DOWNSHIFT_NO_ROUTE: "1" } });
  assert.equal(JSON.parse(off).state, "off");

  scratch.write(".downshift/config.json", "{");
  assert.match(await shown(), /Something is broken[^]*config\.json[^]*Fix: [^]*downshift doctor/);
});

Deno.test("a Codex that has yet to trust the hooks is a step left, and not broken", async () => {
  using scratch = new Scratch();
  await scratch.run(["setup", "claude-code", "codex", "--yes"]);
  assert.match((await scratch.run([])).stdout, /One step is left, in Codex\.[^]*trust/);
});

Deno.test("doctor says how each harness's spawns went", async () => {
  using scratch = new Scratch();
  scratch.write(
    ".downshift/events.jsonl",
    jsonLines([moved("a"), moved("b", { harness: "codex" })]),
  );
  assert.match(
    (await scratch.run(["doctor"])).stdout,
    /claude-code: 1 of 1 recent[^]*codex: 1 of 1/,
  );
});
