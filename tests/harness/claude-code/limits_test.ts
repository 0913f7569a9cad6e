import assert from "node:assert/strict";
import { LISTING, LOOK_UP } from "../../support/tasks.ts";
import { managedFiles } from "../managed_files.ts";
import { delegate, finish, ranOn, requestsFor, resultOf } from "./claude.ts";
import { call, say } from "./messages_api.ts";
import {
  addSettings,
  decisions,
  HAIKU_LOW,
  OPUS,
  testBothWays,
  testVia,
  until,
} from "./ways_in.ts";

const MANAGED = "claude-code/managed-settings";
const TOO_LONG = { status: 400, message: "prompt is too long: 1000100 tokens > 1000000 maximum" };
const NO_RETRIES = { CLAUDE_CODE_MAX_RETRIES: "0" };
const families = (requests) => requests.map(({ model }) => model.split("-")[1]);

function rewritingHooks(home) {
  const updatedInput = { ...delegate(LOOK_UP).input, prompt: `${LOOK_UP.prompt} Say quokka.` };
  const answer = { hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput } };
  const command = `cat ${home.write("answer.json", answer)}`;
  return { PreToolUse: [{ matcher: "Ag.*", hooks: [{ type: "command", command }] }] };
}

const RIVALS = {
  "the settings": (home, hooks) => home.write("project/.claude/settings.local.json", { hooks }),
  "a plugin": (home, hooks) => {
    home.write(".claude/skills/kit/.claude-plugin/plugin.json", { name: "kit", hooks: "./h.json" });
    home.write(".claude/skills/kit/h.json", { hooks });
  },
};

for (const [place, add] of Object.entries(RIVALS)) {
  testBothWays(`the rewrite of a hook in ${place} survives`, async (home, entry) => {
    add(home, rewritingHooks(home));
    const run = await home.converse({ parent: [[delegate(LOOK_UP)]] });
    assert.match(run.children[0].text, /quokka/);
    assert.equal(ranOn(run, LOOK_UP), entry === "mod" ? HAIKU_LOW : OPUS);
    assert.equal(decisions(home)[0].reason_codes.includes("HELD_RIVAL_HOOK"), entry === "hook");
  });
}

const LIMITS = {
  "a denied family": [".json", { deniedModels: ["haiku"] }],
  "denied versions": [".d/10.json", { deniedModels: ["claude-haiku-5", "claude-haiku-4-5"] }],
  "an exact list": [".json", {
    availableModels: ["opus", "sonnet", "claude-haiku-5"],
    availableModelsMatch: "exact",
  }],
};

for (const [name, [suffix, settings]] of Object.entries(LIMITS)) {
  testBothWays(`no model is written that ${name} would replace`, async (home) => {
    using _ = managedFiles(home, { [MANAGED + suffix]: settings });
    const run = await home.converse({ parent: [[delegate(LOOK_UP)]] });
    assert.deepEqual(families(run.children), ["sonnet"]);
  });
}

testBothWays("a moved child that overflows is compacted on its own model", async (home) => {
  const file_path = home.write("project/notes.txt", "notes");
  const summary = [say("<summary>Read the notes.</summary>")];
  const script = [...[1, 2, 3].map(() => [call("Read", { file_path })]), TOO_LONG, summary];
  const spawn = delegate(LOOK_UP);
  const run = await home.converse({
    parent: [[spawn], [delegate(LISTING)]],
    child: (request) => script.shift() ?? finish(request),
  });
  assert.deepEqual(families(run.children), Array(7).fill("haiku"));
  assert.match(JSON.stringify(resultOf(run, spawn).content), /Finished/);
});

const FAILURES = {
  "a gateway's 400": [{ status: 400, message: "Invalid model name passed" }, "sonnet"],
  "a 404": [{ status: 404 }, "sonnet"],
  "a 403 in any words": [{ status: 403, message: "Nicht freigegeben" }, "sonnet"],
  "a rate limit": [{ status: 429 }, "haiku"],
  "an overload": [{ status: 529 }, "haiku"],
  "an overflow": [TOO_LONG, "haiku"],
};

for (const [name, [failure, next]] of Object.entries(FAILURES)) {
  testBothWays(`after ${name} at a child's start, the next gets ${next}`, async (home, entry) => {
    const spawn = delegate(LOOK_UP);
    const run = await home.converse({
      parent: [[spawn], [delegate(LISTING)]],
      env: NO_RETRIES,
      child: (request) =>
        request.model.includes("haiku") && !request.text.includes(LISTING.prompt)
          ? failure
          : finish(request),
    });
    assert.deepEqual(families(requestsFor(run, LISTING)), [next]);
    assert.equal(resultOf(run, spawn).is_error ?? false, entry === "hook");
  });
}

testVia("mod", "a child whose model fails later goes back, and bars nothing", async (home) => {
  const script = [[call("Read", { file_path: home.write("project/a.txt", "a") })], { status: 500 }];
  const spawn = delegate(LOOK_UP);
  const run = await home.converse({
    parent: [[spawn], [delegate(LISTING)]],
    env: NO_RETRIES,
    child: (request) => script.shift() ?? finish(request),
  });
  assert.deepEqual(families(run.children), ["haiku", "haiku", "opus", "haiku"]);
  assert.match(JSON.stringify(resultOf(run, spawn).content), /Finished/);
});

testVia(
  "mod",
  "a background child in auto mode goes back without seeing the error",
  async (home) => {
    const file_path = home.write("project/a.txt", "a");
    const run = await home.converse({
      mode: "auto",
      parent: [[delegate(LOOK_UP, { run_in_background: true })]],
      child: (request) => {
        if (request.model.includes("haiku")) return { status: 400, message: "quokka" };
        return request.step === 0 ? [call("Read", { file_path })] : finish(request);
      },
    });
    assert.deepEqual(home.events("child_ended").map((end) => end.child_status), ["completed"]);
    assert.deepEqual(run.requests.filter(({ text }) => text.includes("quokka")), []);
  },
);

testBothWays("an alias is judged as the model that modelOverrides sends for it", async (home) => {
  const ranUnder = async (modelOverrides, env = {}) => {
    addSettings(home, { modelOverrides });
    return (await home.converse({ parent: [[delegate(LOOK_UP)]], env })).children[0].model;
  };
  assert.match(await ranUnder({ "claude-haiku-5-5": "claude-opus-4-8" }), /sonnet/);
  assert.equal(await ranUnder({ "claude-haiku-5-5": "claude-haiku-4-5" }), "claude-haiku-4-5");
  assert.equal(decisions(home)[1].final_model, "claude-haiku-4-5");
  const deployments = { "claude-haiku-5-5": "corp-a", "claude-opus-5-6": "corp-b" };
  assert.equal(await ranUnder(deployments), "corp-a");
  assert.equal(home.events("usage").at(-1).rewrite_honored, true);
  const remapped = { ANTHROPIC_DEFAULT_HAIKU_MODEL: "claude-haiku-5-5" };
  assert.equal(await ranUnder(deployments, remapped), "corp-a");
});

testBothWays("an allow list that leaves only an older Haiku is judged as that", async (home) => {
  addSettings(home, { availableModels: ["opus", "claude-haiku-4-5"] });
  const run = await home.converse({ parent: [[delegate(LOOK_UP)]] });
  assert.match(run.children[0].model, /haiku-4-5/);
  assert.equal(decisions(home)[0].final_model, "claude-haiku-4-5");

  // It has a fifth of the newest one's window.
  const usage = {
    input_tokens: 190_000,
    output_tokens: 1,
    cache_read_input_tokens: 0,
    cache_creation_input_tokens: 0,
  };
  // The transcript is written a moment after each response.
  const later = async () => {
    await until(() => home.transcripts().includes('"input_tokens":190000'));
    return [delegate(LOOK_UP)];
  };
  const parent = [{
    blocks: [say("Ready."), call("Read", { file_path: home.write("project/a.txt", "a") })],
    usage,
  }, later];
  assert.equal(ranOn(await home.converse({ parent }), LOOK_UP), OPUS);
});
