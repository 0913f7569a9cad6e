import assert from "node:assert/strict";
import { CATALOG, counts, line, liveModel, spawnPayload } from "../../tests/support/codex.ts";
import { interpret } from "../../tests/support/interpret.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { bundledModels } from "./bundled_models.ts";
import { wire } from "./wire.ts";

const turn = (effort) => line("turn_context", { model: "gpt-6.3-astra", effort });
const filler = (bytes) => line("response_item", { text: "x".repeat(bytes) });
const ids = ({ offered }) => offered?.map(({ id }) => id);

async function factsOf({ call, files, rollout = [turn("high")] }) {
  using scratch = new Scratch();
  const all = { ".codex/models_cache.json": CATALOG, ...files };
  for (const [path, content] of Object.entries(all)) scratch.write(path, content);
  const transcript_path = scratch.write("rollout.jsonl", `${rollout.join("\n")}\n`);
  const payload = spawnPayload(scratch, { message: "Look", ...call }, { transcript_path });
  return (await interpret(wire, { scratch, payload })).spawns[0].facts;
}

Deno.test("the effort is that of the last turn, or else the model's default", async () => {
  const effortAfter = async (...rollout) => (await factsOf({ rollout })).effort?.level;
  assert.equal(await effortAfter(turn("low"), turn("xhigh"), filler(300_000)), "xhigh");
  assert.equal(await effortAfter(turn("high"), turn()), "medium");
});

Deno.test("a turn that began too far back leaves the effort unknown", async () => {
  const { effort, effortResets } = await factsOf({ rollout: [turn("low"), filler(3_000_000)] });
  assert.deepEqual([effort, effortResets], [undefined, true]);
});

Deno.test("a model that the call names starts at its own default effort", async () => {
  const { model, effort } = await factsOf({ call: { model: "gpt-6.1-terra" } });
  assert.deepEqual([model.origin, effort.level], ["call", "medium"]);
});

Deno.test("a project's default model is a guess, since Codex may not trust the project", async () => {
  const files = { "project/.codex/config.toml": 'agents.default_subagent_model = "gpt-6-sol"' };
  assert.deepEqual((await factsOf({ files })).model, { id: "gpt-6-sol", origin: "guess" });
});

Deno.test("a role's pins are found by its name or its declaration, as Windows saves them", async () => {
  const pins = 'model = "gpt-6-sol"\r\nmodel_reasoning_effort = "low"\r\n';
  const places = [
    { "project/.codex/agents/team/a.toml": `\ufeffname = "scout"\r\n${pins}` },
    { ".codex/config.toml": '[agents.scout]\r\nconfig_file = "r/a.toml"', ".codex/r/a.toml": pins },
    { ".codex/config.toml": 'agents.scout.config_file = "~/a.toml"', "a.toml": pins },
  ];
  for (const files of places) {
    const { model, effort } = await factsOf({ call: { agent_type: "scout" }, files });
    assert.deepEqual(model, { id: "gpt-6-sol", origin: "pinned" });
    assert.deepEqual(effort, { level: "low", origin: "pinned" });
  }
});

Deno.test("a role named default pins a call without a role, unless it is a fork", async () => {
  const files = { ".codex/agents/a.toml": 'name = "default"\nmodel = "gpt-6-sol"' };
  assert.equal((await factsOf({ files })).model.origin, "pinned");
  assert.equal((await factsOf({ files, call: { fork_context: true } })).model.origin, "inherited");
});

Deno.test("a role with a provider of its own keeps its model", async () => {
  const files = { ".codex/agents/a.toml": 'name = "scout"\nmodel_provider = "local"' };
  assert.equal((await factsOf({ files, call: { agent_type: "scout" } })).model.origin, "pinned");
});

Deno.test("a role is unknown unless it is built in or defined", async () => {
  const files = { ".codex/agents/a.toml": 'name = "scout"\ndescription = "not a ghost"' };
  const unknown = async (agent_type) =>
    (await factsOf({ files, call: { agent_type } })).unknownAgent;
  assert.deepEqual(
    await Promise.all(["ghost", "constructor", "scout", "explorer"].map(unknown)),
    [true, true, false, false],
  );
});

Deno.test("a configured catalog replaces the cache, and hidden models are not offered", async () => {
  const models = [liveModel("mine"), liveModel("secret", { visibility: "hide" })];
  const files = {
    ".codex/config.toml": 'model_catalog_json = "c.json"',
    ".codex/c.json": { models },
  };
  assert.deepEqual(ids(await factsOf({ files })), ["mine"]);
});

Deno.test("a profile's catalog narrows the offer only if it may be the one in use", async () => {
  const offerWith = async (...slugs) => {
    const files = {
      ".codex/work.config.toml": 'model_catalog_json = "c.json"',
      ".codex/c.json": { models: slugs.map((slug) => liveModel(slug)) },
    };
    return ids(await factsOf({ files }));
  };
  assert.equal((await offerWith("local")).length, 3);
  assert.deepEqual(await offerWith("gpt-6.3-astra", "local"), ["gpt-6.3-astra"]);
});

Deno.test("the cache counts only for a provider whose catalog Codex may have fetched", async () => {
  const under = async (model_provider, files) =>
    ids(await factsOf({ files, rollout: [line("session_meta", { model_provider })] }))?.length;
  const azure = { ".codex/config.toml": '[model_providers.azure]\nname = "Azure"' };
  assert.equal(await under("openai", azure), 3);
  assert.equal(await under("azure", azure), undefined);
  assert.equal(await under("flag"), 3);
  const other = { ".codex/models_cache.json": { models: [liveModel("gpt-6-luna")] } };
  assert.equal(await under("flag", other), 12);
});

Deno.test("with no catalog, the built-in models stand in only where the provider has them", async () => {
  const offer = async (base_url) => {
    const files = { ".codex/config.toml": `[model_providers.mine]\nbase_url = "${base_url}"` };
    const rollout = [line("session_meta", { model_provider: "mine" })];
    return ids(await factsOf({ files, rollout }));
  };
  assert.ok((await offer("https://eu.api.openai.com/v1")).includes("gpt-6-luna"));
  assert.equal(await offer("https://team.openai.azure.com/openai"), undefined);
  assert.equal(await offer("https://api.openai.com.example.org/v1"), undefined);
});

Deno.test("an older Codex is taken to have no model newer than its parent's", () => {
  const idsIn = (version) => bundledModels("gpt-5.6-sol", version).map(({ id }) => id);
  assert.deepEqual(idsIn("0.146.0"), ["gpt-5.6-sol", "gpt-5.6-terra", "gpt-5.6-luna", "gpt-5.5"]);
  assert.ok(idsIn("0.200.0-alpha.1").includes("gpt-6-luna"));
});

Deno.test("a torn cache makes the facts incomplete", async () => {
  assert.equal((await factsOf({ files: { ".codex/models_cache.json": '{"mo' } })).incomplete, true);
});

Deno.test("a malformed layer, role or hooks file is named, and not quoted", async () => {
  for (
    const path of [
      ".codex/config.toml",
      ".codex/work.config.toml",
      ".codex/cloud-config-bundle-cache.json",
      ".codex/agents/default.toml",
      "project/.codex/hooks.json",
    ]
  ) {
    const [{ message }] = (await factsOf({ files: { [path]: "[[key = hunter2" } })).unreadable;
    assert.ok(message.includes(path) && !message.includes("hunter2"), message);
  }
});

Deno.test("a default is a guess, and the effort unknown, unless every layer that may win agrees", async () => {
  const sets = (model) => `agents.default_subagent_model = "${model}"`;
  const config_toml = { enterprise_managed: [{ contents: sets("gpt-6-luna") }] };
  const cloud = {
    ".codex/cloud-config-bundle-cache.json": { signed_payload: { bundle: { config_toml } } },
  };
  const profile = { ".codex/cheap.config.toml": sets("gpt-6-luna") };
  const user = (model) => ({ ".codex/config.toml": sets(model) });
  for (
    const [files, expected] of [
      [profile, "gpt-6-luna guess undefined"],
      [{ ...profile, ...user("gpt-6.1-terra") }, "gpt-6-luna guess undefined"],
      [{ ...profile, ...user("gpt-6-luna") }, "gpt-6-luna inherited medium"],
      [cloud, "gpt-6-luna guess undefined"],
      [{ ...cloud, ...user("gpt-6.1-terra") }, "gpt-6.1-terra inherited medium"],
      [{ ".codex/other.config.toml": 'model = "gpt-6-sol"' }, "gpt-6.3-astra inherited high"],
    ]
  ) {
    const { model, effort } = await factsOf({ files });
    assert.equal(`${model.id} ${model.origin} ${effort?.level}`, expected);
  }
});

Deno.test("another hook is a rival if it matches the spawn tool and is waited for", async () => {
  const isRival = async (matcher, hook) => {
    const hooks = { PreToolUse: [{ matcher, hooks: [{ command: "theirs", ...hook }] }] };
    return (await factsOf({ files: { ".codex/hooks.json": { hooks } } })).rivalHook;
  };
  for (const matcher of [undefined, "*", "Bash|Agent", "^spawn", "(?i)SPAWN"]) {
    assert.equal(await isRival(matcher), true, matcher);
  }
  assert.equal(await isRival("Bash"), false);
  assert.equal(await isRival("*", { async: true }), false);
  assert.equal(await isRival("*", { command: "A=1 '/my bin/downshift' codex || true" }), false);
});

Deno.test("a fork starts with the last counted tokens and whatever came after them", async () => {
  const rollout = [
    turn(),
    line("token_usage_record", { usage: counts(9000, 1000) }),
    filler(30_000),
  ];
  const { fork, startTokens } = await factsOf({ call: { task_name: "look" }, rollout });
  assert.equal(fork, "movable");
  assert.ok(startTokens > 20_000 && startTokens < 20_100, `${startTokens}`);
});

Deno.test("a fork is offered only the models that can read its history as it is", async () => {
  const models = [...CATALOG.models.slice(0, 2), liveModel("gpt-6-luna", { comp_hash: "b" })];
  const files = { ".codex/models_cache.json": { models } };
  const facts = await factsOf({ call: { task_name: "look" }, files });
  assert.deepEqual(ids(facts), ["gpt-6.3-astra", "gpt-6.1-terra"]);
});
