import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { run } from "../../../src/tasks/run.ts";
import { IMPLEMENTATION, LOOK_UP } from "../../support/tasks.ts";
import { assertIsolated } from "../isolation.ts";
import { CODEX, codexScratch, runCodex, spawnV1, V1_PARENT, waitV1 } from "./session.ts";

const sets = (model) => `agents.default_subagent_model = "${model}"\n`;
const [CHEAP, DEAR] = ["gpt-6-luna", "gpt-6.3-astra"];

/** Lays files over `/etc/codex`, for this test's mount namespace alone. */
async function mountSystemFiles(scratch, files) {
  assertIsolated();
  mkdirSync(scratch.path("etc/codex"), { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(scratch.path(`etc/codex/${name}`), text);
  }
  const options = `lowerdir=${scratch.path("etc")}:/etc`;
  await run("mount", ["-t", "overlay", "-o", options, "overlay", "/etc"]);
  return { [Symbol.asyncDispose]: () => run("umount", ["--lazy", "/etc"]) };
}

const delegate = (scratch, { prompt }, options) =>
  runCodex(scratch, { model: V1_PARENT, steps: [spawnV1(prompt), waitV1], ...options });

const CHEAP_BY = {
  "the managed file, over the user's": {
    system: { "managed_config.toml": sets(CHEAP) },
    config: sets(DEAR),
  },
  "the system's file": { system: { "config.toml": sets(CHEAP) } },
  "the user's file, over the system's": {
    system: { "config.toml": sets(DEAR) },
    config: sets(CHEAP),
  },
  "a profile, over the user's file": {
    profile: sets(CHEAP),
    flags: ["--profile", "work"],
    config: sets(DEAR),
  },
};

for (const [source, { system = {}, profile, ...options }] of Object.entries(CHEAP_BY)) {
  Deno.test(`a cheap default from ${source} is not raised`, async () => {
    using scratch = await codexScratch();
    await using _mount = await mountSystemFiles(scratch, system);
    if (profile) scratch.write(".codex/work.config.toml", profile);
    const { children } = await delegate(scratch, IMPLEMENTATION, options);
    assert.deepEqual(children.map(({ model }) => model), [CHEAP]);
    assert.equal(scratch.events()[0].requested_model, CHEAP);
  });
}

Deno.test("a dear default from the managed file is moved down from", async () => {
  using scratch = await codexScratch();
  await using _mount = await mountSystemFiles(scratch, { "managed_config.toml": sets(DEAR) });
  const { children } = await delegate(scratch, IMPLEMENTATION, { config: sets(CHEAP) });
  assert.deepEqual(children.map(({ model }) => model), ["gpt-6.1-terra"]);
});

const REWRITE = JSON.stringify({
  hookSpecificOutput: {
    hookEventName: "PreToolUse",
    permissionDecision: "allow",
    updatedInput: { message: "Their own wording" },
  },
});

const RIVALS = {
  "config.toml": (_scratch, command) => ({
    config: `hooks.PreToolUse = [{ hooks = [{ type = "command", command = "${command}" }] }]`,
  }),
  async "a plugin"(scratch, command) {
    const hooks = { PreToolUse: [{ matcher: "Agent", hooks: [{ type: "command", command }] }] };
    scratch.write("market/guard/hooks/hooks.json", { hooks });
    scratch.write("market/guard/.codex-plugin/plugin.json", { name: "guard" });
    scratch.write("market/.agents/plugins/marketplace.json", {
      name: "team",
      plugins: [{ name: "guard", source: { source: "local", path: "./guard" } }],
    });
    for (const args of [["marketplace", "add", scratch.path("market")], ["add", "guard@team"]]) {
      const { code, stderr } = await scratch.run(["plugin", ...args], { program: CODEX });
      assert.equal(code, 0, stderr);
    }
    return { config: scratch.read(".codex/config.toml") };
  },
};

for (const [place, register] of Object.entries(RIVALS)) {
  Deno.test(`the rewrite of a hook in ${place} survives`, async () => {
    using scratch = await codexScratch();
    const options = await register(scratch, `cat ${scratch.write("rewrite.json", REWRITE)}`);
    const { children: [child] } = await delegate(scratch, LOOK_UP, options);
    assert.ok(JSON.stringify(child.body.input).includes("Their own wording"));
    assert.ok(scratch.events()[0].reason_codes.includes("HELD_RIVAL_HOOK"));
  });
}
