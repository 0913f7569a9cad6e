import assert from "node:assert/strict";
import { IMPLEMENTATION, LISTING, LOOK_UP } from "../../support/tasks.ts";
import { delegate, ranOn, resultOf } from "./claude.ts";
import { call } from "./messages_api.ts";
import {
  addSettings,
  decisions,
  HAIKU_LOW,
  OPUS,
  SONNET,
  testBothWays,
  testVia,
  until,
} from "./ways_in.ts";

const agentFile = (name, fields = "") =>
  `---\nname: ${name}\ndescription: Looks around\n${fields}---\nLook around.\n`;
const lookUpBy = (...types) => types.map((type) => [delegate(LOOK_UP, { subagent_type: type })]);
const models = ({ children }) => children.map(({ model }) => model.split("-")[1]);
const corrections = (home) => decisions(home).map(({ corrections = [] }) => corrections.join());

testBothWays(
  "project, user and plugin agents keep their pins, and others are routed",
  async (home) => {
    const onWindows = `\ufeff${agentFile("scout", "model: opus\n").replaceAll("\n", "\r\n")}`;
    home.write("project/.claude/agents/team/any-name.md", onWindows);
    home.write(".claude/agents/scout.md", agentFile("scout"));
    home.write(".claude/agents/mine.md", agentFile("Explore", 'model: "sonnet" # enough\n'));
    home.write(".claude/agents/free.md", agentFile("free", "model: inherit\n"));
    home.write(".claude/skills/kit/.claude-plugin/plugin.json", { name: "kit" });
    home.write(".claude/skills/kit/agents/deep.md", agentFile("deep", "model: opus\n"));
    home.write(".claude/skills/kit/agents/quick.md", agentFile("quick"));

    const run = await home.converse({
      parent: [...lookUpBy("scout", "Explore", "kit:deep", "free"), [
        delegate(LISTING, { subagent_type: "kit:quick" }),
      ]],
    });
    assert.deepEqual(models(run), ["opus", "sonnet", "opus", "haiku", "haiku"]);
    assert.deepEqual(corrections(home), [...Array(3).fill("R14_PINNED_MODEL"), "", ""]);
  },
);

testBothWays("an agent of a plugin from a marketplace is found", async (home) => {
  const plugins = [{ name: "kit", source: "./kit" }];
  home.write("shop/.claude-plugin/marketplace.json", {
    name: "shop",
    owner: { name: "x" },
    plugins,
  });
  home.write("shop/kit/.claude-plugin/plugin.json", { name: "kit" });
  home.write("shop/kit/agents/deep.md", agentFile("deep", "model: opus\n"));
  home.write("shop/kit/agents/more/quick.md", agentFile("quick"));
  await home.claude(["plugin", "marketplace", "add", home.path("shop")]);
  await home.claude(["plugin", "install", "kit@shop"]);
  const run = await home.converse({ parent: lookUpBy("kit:deep", "kit:more:quick") });
  assert.deepEqual(models(run), ["opus", "haiku"]);
  assert.deepEqual(corrections(home), ["R14_PINNED_MODEL", ""]);
});

testBothWays("the pin of an agent that no file defines is kept", async (home, entry) => {
  const agents = { scout: { description: "Looks", prompt: "Look.", model: "sonnet" } };
  const args = ["--agents", JSON.stringify(agents)];
  assert.deepEqual(models(await home.converse({ parent: lookUpBy("scout"), args })), ["sonnet"]);
  assert.deepEqual(corrections(home), [entry === "mod" ? "R14_PINNED_MODEL" : "R15_UNKNOWN_AGENT"]);
});

testBothWays("a fork keeps its parent's model and effort", async (home) => {
  const env = { CLAUDE_CODE_FORK_SUBAGENT: "1" };
  const run = await home.converse({ parent: lookUpBy("fork"), env });
  assert.equal(ranOn(run, LOOK_UP), OPUS);
  assert.match(corrections(home)[0], /R18_FORK/);
  assert.equal(home.events("usage")[0].output_tokens, run.children[0].usage.output_tokens);
});

testBothWays("a forced subagent model is not reported as switched", async (home) => {
  const env = { CLAUDE_CODE_SUBAGENT_MODEL: "sonnet", CLAUDE_CODE_SUBAGENT_MODEL_FORCE: "1" };
  const run = await home.converse({ parent: [[delegate(LOOK_UP)]], env });
  assert.equal(ranOn(run, LOOK_UP), SONNET);
  assert.deepEqual(corrections(home), ["R14_PINNED_MODEL"]);
});

testBothWays("a cheap default subagent model is never raised", async (home) => {
  const env = { CLAUDE_CODE_SUBAGENT_MODEL: "haiku" };
  const run = await home.converse({ parent: [[delegate(IMPLEMENTATION)]], env });
  assert.deepEqual(models(run), ["haiku"]);
});

testBothWays("a deny rule on the target is not tripped", async (home) => {
  home.write("project/.claude/settings.json", { permissions: { deny: ["Agent(model:haiku)"] } });
  const run = await home.converse({ parent: [[delegate(LOOK_UP)]] });
  assert.equal(ranOn(run, LOOK_UP), OPUS);
  assert.deepEqual(corrections(home), ["R21_PERMISSION_RULE"]);
});

testBothWays("a deny rule on the call's model is not evaded", async (home) => {
  addSettings(home, { permissions: { deny: ["Agent(model:opus)"] } });
  const spawn = delegate(LOOK_UP, { model: "opus" });
  const run = await home.converse({ parent: [[spawn]] });
  assert.equal(run.children.length, 0);
  assert.equal(resultOf(run, spawn).is_error, true);
});

testVia(
  "mod",
  "a deny rule from the command line sends the child back to its model",
  async (home) => {
    const args = ["--disallowedTools", "Agent(model:haiku)"];
    const run = await home.converse({ parent: [[delegate(LOOK_UP)]], args });
    assert.equal(ranOn(run, LOOK_UP), OPUS);
    assert.equal(home.events("resolved")[0].error_code, "MODEL_REFUSED");
  },
);

testVia("mod", "an effort that a flag denies is not written", async (home) => {
  const args = ["--disallowedTools", "Agent(effort:low)"];
  const run = await home.converse({ parent: [[delegate(LOOK_UP)]], args });
  assert.equal(ranOn(run, LOOK_UP), "haiku medium");
});

testVia(
  "mod",
  "a spawn that the user's own hook allows despite an ask rule is routed",
  async (home) => {
    const answer = { hookEventName: "PermissionRequest", decision: { behavior: "allow" } };
    const command = `cat ${home.write("answer.json", { hookSpecificOutput: answer })}`;
    home.write("project/.claude/settings.json", {
      permissions: { ask: ["Agent"] },
      hooks: { PermissionRequest: [{ hooks: [{ type: "command", command }] }] },
    });
    assert.equal(ranOn(await home.converse({ parent: [[delegate(LOOK_UP)]] }), LOOK_UP), HAIKU_LOW);
  },
);

testBothWays("only available models are written", async (home) => {
  addSettings(home, { availableModels: ["opus", "sonnet"] });
  const run = await home.converse({ parent: [[delegate(LOOK_UP)]] });
  assert.equal(ranOn(run, LOOK_UP), "sonnet low");
});

testBothWays("a first request of 209k tokens rules out a 200k window", async (home) => {
  const usage = { input_tokens: 9000, cache_creation_input_tokens: 200_000, output_tokens: 5 };
  const read = call("Read", { file_path: home.write("project/notes.txt", "notes") });
  // The transcript is written a moment after each response.
  const later = async () => {
    await until(() => home.transcripts().includes("200000"));
    return [delegate(LOOK_UP)];
  };
  const run = await home.converse({ parent: [{ blocks: [read], usage }, later] });
  assert.equal(ranOn(run, LOOK_UP), OPUS);
  assert.deepEqual(corrections(home), ["R29_CONTEXT_WINDOW"]);
});

testBothWays("a long history does not hold a child, which starts without it", async (home) => {
  const usage = { input_tokens: 300_000, output_tokens: 5 };
  const read = call("Read", { file_path: home.write("project/notes.txt", "notes") });
  await home.converse({ parent: [[read], { usage }] });
  const parent = [{ blocks: [delegate(LOOK_UP)], usage }];
  assert.equal(ranOn(await home.converse({ parent, args: ["--continue"] }), LOOK_UP), HAIKU_LOW);
});
