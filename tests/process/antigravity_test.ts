import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { commandsIn } from "../../src/harness/hook_command.ts";
import { Scratch } from "../support/scratch.ts";
import { AUTH_REDESIGN, LOOK_UP } from "../support/tasks.ts";

const entry = ({ prompt, description }, rest) => (
  { TypeName: "research", Role: description, Prompt: prompt, Model: "pro", ...rest }
);

async function answer(scratch, Subagents) {
  const stdin = {
    conversationId: "chat",
    stepIdx: 0,
    workspacePaths: [scratch.project],
    toolCall: { name: "invoke_subagent", args: { Subagents } },
  };
  return JSON.parse((await scratch.run(["antigravity"], { stdin })).stdout);
}

Deno.test("antigravity: each entry of a batch is decided, and the whole batch is sent back", async () => {
  using scratch = new Scratch();
  const batch = [
    { TypeName: "self" },
    entry(LOOK_UP, { Workspace: "branch" }),
    entry(AUTH_REDESIGN),
    entry(LOOK_UP, { Model: "inherit" }),
  ];
  const small = (entry) => ({ ...entry, Model: "flash_lite" });
  assert.deepEqual(await answer(scratch, batch), {
    decision: "allow",
    overwrite: { Subagents: [batch[0], small(batch[1]), batch[2], small(batch[3])] },
  });
  assert.equal(new Set(scratch.events().map(({ tool_use_hash }) => tool_use_hash)).size, 3);
});

Deno.test("antigravity: a listed model that is none of its aliases is never written", async () => {
  using scratch = new Scratch();
  const antigravity = ["gemini-9-flash-lite", "flash_lite", "pro"];
  scratch.write(".downshift/session-models.json", { antigravity });
  const { overwrite } = await answer(scratch, [entry(LOOK_UP)]);
  assert.equal(overwrite.Subagents[0].Model, "flash_lite");
});

Deno.test("antigravity: a custom agent, which may pin its model, is left alone", async () => {
  using scratch = new Scratch();
  const custom = entry(LOOK_UP, { TypeName: "auditor", Model: undefined });
  assert.deepEqual(await answer(scratch, [custom]), { decision: "allow" });
});

Deno.test("antigravity: the hook's command has no space from the home's path", async () => {
  using scratch = new Scratch();
  const path = "Ana Lu/.gemini/config/hooks.json";
  const command = `'${scratch.path("Ana Lu/.gemini/config/downshift-hook.sh")}' antigravity`;
  const earlier = {
    matcher: "invoke_subagent",
    hooks: [{ type: "command", command, timeout: 10 }],
  };
  scratch.write(path, { downshift: { PreToolUse: [earlier] } });
  scratch.env.HOME = scratch.path("Ana Lu");
  assert.equal((await scratch.run(["setup", "antigravity", "--yes"])).code, 0);
  const commands = commandsIn(JSON.parse(scratch.read(path)));
  assert.deepEqual(commands, ["~/.gemini/config/downshift-hook.sh antigravity"]);
  const { stdout } = await scratch.run(["-c", commands[0]], { program: "sh", stdin: {} });
  assert.deepEqual(JSON.parse(stdout), { decision: "allow" });
  await scratch.run(["setup", "--undo", "--yes"]);
  assert.ok(!existsSync(scratch.path(path)) || !scratch.read(path).includes("downshift-hook"));
});
