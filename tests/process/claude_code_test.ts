import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { response, userRow } from "../support/claude_transcript.ts";
import { Scratch } from "../support/scratch.ts";
import { IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";

const OPUS = "claude-opus-5-6";
const CHILD = "session/subagents/agent-a1";
const onUnix = { ignore: Deno.build.os === "windows" };
const asFile = (lines) => `${lines.join("\n")}\n`;

const envelope = (scratch) => ({
  session_id: "s1",
  transcript_path: scratch.path("session.jsonl"),
  cwd: scratch.project,
});

function spawnPayload(scratch, input, fields = {}) {
  const call = { hook_event_name: "PreToolUse", tool_name: "Agent", tool_use_id: "toolu_1" };
  return { ...envelope(scratch), ...call, model: OPUS, tool_input: input, ...fields };
}

/** Gives the model that the hook writes, or else the guardrails that held the spawn. */
async function routeOf(scratch, input, fields = {}) {
  const { stdout } = await scratch.run(["claude-code"], {
    stdin: spawnPayload(scratch, input, fields),
  });
  return JSON.parse(stdout).hookSpecificOutput?.updatedInput.model ??
    scratch.events().at(-1)?.corrections?.join();
}

const end = (scratch, fields) =>
  scratch.run(["end", "claude-code"], { stdin: { ...envelope(scratch), ...fields } });
const stop = (scratch) =>
  end(scratch, { hook_event_name: "SubagentStop", agent_id: "a1", agent_type: "Explore" });

async function routedChild(scratch, lines) {
  assert.equal(await routeOf(scratch, LOOK_UP), "haiku");
  scratch.write(`${CHILD}.meta.json`, { toolUseId: "toolu_1" });
  return scratch.write(`${CHILD}.jsonl`, asFile(lines));
}

Deno.test("auto and plan mode hold, and the other modes route", async () => {
  using scratch = new Scratch();
  const inMode = (permission_mode) => routeOf(scratch, LOOK_UP, { permission_mode });
  for (const mode of ["auto", "plan"]) assert.equal(await inMode(mode), "R22_SAFETY_REVIEW");
  for (const mode of ["acceptEdits", "bypassPermissions"]) {
    assert.equal(await inMode(mode), "haiku");
  }
});

Deno.test("the hook stands down for the module's session alone", async () => {
  using scratch = new Scratch({ DOWNSHIFT_MODULE_SESSION: "s1" });
  assert.equal(await routeOf(scratch, LOOK_UP), undefined);
  await stop(scratch);
  assert.deepEqual(scratch.events(), []);
  assert.equal(await routeOf(scratch, LOOK_UP, { session_id: "s2" }), "haiku");
});

Deno.test("a teammate goes no lower than mid", async () => {
  using scratch = new Scratch();
  assert.equal(await routeOf(scratch, { ...LOOK_UP, name: "scout" }), "haiku");
  assert.equal(await routeOf(scratch, { ...LOOK_UP, name: "scout", team_name: "crew" }), "sonnet");
  scratch.env.CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS = "1";
  assert.equal(await routeOf(scratch, { ...LOOK_UP, name: "scout" }), "sonnet");
  assert.equal(await routeOf(scratch, LOOK_UP), "haiku");
});

Deno.test("without a model in the payload, the transcript's last response tells it", async () => {
  using scratch = new Scratch();
  const models = ["claude-sonnet-5-6", OPUS, "<synthetic>"];
  scratch.write("session.jsonl", asFile(models.map((model) => response({ model }))));
  assert.equal(await routeOf(scratch, IMPLEMENTATION, { model: undefined }), "sonnet");
});

Deno.test("after /model, the settings are only a guess", async () => {
  using scratch = new Scratch();
  const switched = userRow("<command-name>/model</command-name>");
  scratch.write("session.jsonl", asFile([response({ model: OPUS }), switched]));
  scratch.write(".claude/settings.json", { model: "opus" });
  assert.equal(
    await routeOf(scratch, IMPLEMENTATION, { model: undefined }),
    "R12_GUESSED_BASELINE",
  );
});

Deno.test("a first request that lies deep in the transcript is still found", async () => {
  using scratch = new Scratch();
  const lines = [userRow("x".repeat(900_000)), response({ model: OPUS, input: 209_000 })];
  scratch.write("session.jsonl", asFile(lines));
  assert.equal(await routeOf(scratch, LOOK_UP), "R29_CONTEXT_WINDOW");
});

Deno.test("a huge first request that is not yet answered is judged by its size", async () => {
  using scratch = new Scratch();
  scratch.write("session.jsonl", asFile([userRow("x".repeat(900_000))]));
  assert.equal(await routeOf(scratch, LOOK_UP), "R29_CONTEXT_WINDOW");
});

Deno.test("rules are read from the project's root after the agent has changed folder", async () => {
  using scratch = new Scratch();
  scratch.env.CLAUDE_PROJECT_DIR = scratch.project;
  const rules = '\ufeff{\r\n"permissions": {"ask": ["Task(model:opus)"]}\r\n}';
  scratch.write("project/.claude/settings.local.json", rules);
  assert.equal(await routeOf(scratch, LOOK_UP, { cwd: scratch.home }), "R21_PERMISSION_RULE");
});

Deno.test("an agent is known by its name field, not by its file's name", async () => {
  using scratch = new Scratch();
  scratch.write(".claude/agents/scout.md", '---\nname: "scout-two"\nmodel: opus\n---\n');
  const as = (subagent_type) => routeOf(scratch, { ...LOOK_UP, subagent_type });
  assert.equal(await as("scout"), "R15_UNKNOWN_AGENT");
  assert.equal(await as("scout-two"), "R14_PINNED_MODEL");
});

Deno.test("only a hook that could rewrite the spawn holds it", async () => {
  using scratch = new Scratch();
  const beside = (matcher, fields = {}) => {
    const hooks = [{ type: "command", command: "guard", ...fields }];
    scratch.write(".claude/settings.json", { hooks: { PreToolUse: [{ matcher, hooks }] } });
    return routeOf(scratch, LOOK_UP);
  };
  for (const matcher of [undefined, "", "*", "Bash|Task", "Edit, Agent", "^(?!Bash)"]) {
    assert.equal(await beside(matcher), "R32_RIVAL_HOOK", matcher);
  }
  assert.equal(
    await beside("*", { command: "~/downshift-guard.sh claude-code" }),
    "R32_RIVAL_HOOK",
  );
  for (const matcher of ["Bash", "TaskStop|Agents", "mcp__.*"]) {
    assert.equal(await beside(matcher), "haiku", matcher);
  }
  const ours = { command: "/opt/downshift", args: ["claude-code"] };
  for (const fields of [{ async: true }, { if: "Bash(git *)" }, ours]) {
    assert.equal(await beside("*", fields), "haiku");
  }
});

Deno.test("doctor names another hook, unless the plugin routes beside it", async () => {
  using scratch = new Scratch();
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "guard" }] }] };
  scratch.write(".claude/settings.json", { hooks });
  await scratch.run(["setup", "claude-code", "--yes", "--no-plugin"]);
  assert.match((await scratch.run(["doctor"])).stdout, /another\s+hook\s+may\s+rewrite/);
  await scratch.run(["setup", "claude-code", "--yes", "--plugin"]);
  assert.match((await scratch.run(["doctor"])).stdout, /moves a sample/);
});

Deno.test("the hooks of an enabled plugin and of the calling agent count too", async () => {
  using scratch = new Scratch();
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "guard" }] }] };
  scratch.write("kit/hooks/hooks.json", { hooks });
  const plugins = { "kit@shop": [{ installPath: scratch.path("kit") }] };
  scratch.write(".claude/plugins/installed_plugins.json", { plugins });
  scratch.write(".claude/settings.json", { enabledPlugins: { "kit@shop": true } });
  assert.equal(await routeOf(scratch, LOOK_UP), "R32_RIVAL_HOOK");
  scratch.write("project/.claude/settings.json", { enabledPlugins: { "kit@shop": false } });
  assert.equal(await routeOf(scratch, LOOK_UP), "haiku");
  scratch.write(".claude/agents/a.md", `---\nname: boss\nhooks: ${JSON.stringify(hooks)}\n---\n`);
  assert.equal(await routeOf(scratch, LOOK_UP, { agent_type: "boss" }), "R32_RIVAL_HOOK");
});

Deno.test("a settings file or an agent's own file that cannot be understood holds", async () => {
  using scratch = new Scratch();
  const as = (subagent_type) => routeOf(scratch, { ...LOOK_UP, subagent_type });
  scratch.write(".claude/agents/a.md", "---\nname: scout\n---\n");
  scratch.write(".claude/agents/b.md", "---\nname: scout\nExplore it\nmodel: opus\n---\n");
  scratch.write("project/.claude/settings.json", "\n");
  assert.equal(await as("scout"), "R23_UNKNOWN_FACTS");
  assert.equal(await as("Explore"), "haiku");
  scratch.write(".claude/remote-settings.json", '{"deniedModels": ["haiku",]}');
  assert.equal(await as("Explore"), "R23_UNKNOWN_FACTS");
});

Deno.test("agents behind links are found, and a loop of links ends", onUnix, async () => {
  using scratch = new Scratch();
  scratch.write("dotfiles/scout.md", "---\nname: scout\nmodel: opus\n---\n");
  scratch.write(".claude/agents/notes.txt", "");
  symlinkSync(scratch.path("dotfiles"), scratch.path(".claude/agents/shared"));
  symlinkSync(scratch.path("dotfiles"), scratch.path("dotfiles/again"));
  assert.equal(await routeOf(scratch, { ...LOOK_UP, subagent_type: "scout" }), "R14_PINNED_MODEL");
});

Deno.test("a child that ran on another model than was written is not honoured", async () => {
  using scratch = new Scratch();
  await routedChild(scratch, [response({ model: OPUS })]);
  assert.equal((await stop(scratch)).stdout, "{}\n");
  assert.equal(scratch.events("usage")[0].rewrite_honored, false);
});

Deno.test("a launch that is reported after the child's end does not undo the end", async () => {
  using scratch = new Scratch();
  await routedChild(scratch, [response()]);
  await stop(scratch);
  const tool_response = {
    status: "async_launched",
    agentId: "a1",
    resolvedModel: "claude-haiku-5-5",
  };
  await end(scratch, {
    hook_event_name: "PostToolUse",
    tool_name: "Agent",
    tool_use_id: "toolu_1",
    tool_response,
  });
  assert.deepEqual(scratch.events("child_ended").map((event) => event.child_status), ["completed"]);
  assert.equal(scratch.events("resolved")[0].rewrite_honored, true);
});

Deno.test("events that are about no child record nothing", async () => {
  using scratch = new Scratch();
  const shellFailed = "<task-notification>\n<task-id>b7</task-id>\n<status>failed</status>";
  for (
    const fields of [
      { hook_event_name: "SubagentStop", agent_id: "a9", agent_type: "" },
      { hook_event_name: "StopFailure", error: "rate_limit" },
      { hook_event_name: "UserPromptSubmit", prompt: "Hello" },
      { hook_event_name: "UserPromptSubmit", prompt: shellFailed },
    ]
  ) {
    assert.deepEqual(await end(scratch, fields), { code: 0, stdout: "{}\n", stderr: "" });
  }
  assert.deepEqual(scratch.events(), []);
});

Deno.test(
  "the command that setup writes runs unless the module has the session",
  onUnix,
  async () => {
    using scratch = new Scratch();
    await scratch.run(["setup", "claude-code", "--yes"]);
    const [{ command }] =
      JSON.parse(scratch.read(".claude/settings.json")).hooks.PreToolUse[0].hooks;
    const stdin = spawnPayload(scratch, LOOK_UP, { session_id: "other" });
    const output = async (env) =>
      (await scratch.run(["-c", command], { program: "sh", stdin, env })).stdout;
    assert.match(await output({}), /haiku/);
    assert.match(
      await output({ DOWNSHIFT_MODULE_SESSION: "a", CLAUDE_CODE_SESSION_ID: "b" }),
      /haiku/,
    );
    assert.equal(await output({ DOWNSHIFT_MODULE_SESSION: "a", CLAUDE_CODE_SESSION_ID: "a" }), "");
  },
);
