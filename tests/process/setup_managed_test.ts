import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { classify } from "../../src/core/classify/classify.ts";
import { lookUpPayload, routeLookUp } from "../support/hooks.ts";
import { DOWNSHIFT, Scratch } from "../support/scratch.ts";
import { LOOK_UP } from "../support/tasks.ts";

const write = (scratch, ...flags) =>
  scratch.run(["setup", "--managed", scratch.path("out/org"), ...flags]);
const settingsOf = (scratch) => JSON.parse(scratch.read("out/org/managed-settings.json"));

Deno.test("setup --managed writes only its folder, readable by all and free of this machine's paths", async () => {
  using scratch = new Scratch();
  const flags = ["setup", "--managed", "../out/org", "--deployed-at", "/opt/org"];
  await scratch.run([...flags, "--dry-run"]);
  assert.equal(existsSync(scratch.path("out")), false);
  const { code, stderr } = await scratch.run(["-c", 'umask 77; "$@"', "sh", DOWNSHIFT, ...flags], {
    program: "sh",
  });
  assert.equal(code, 0, stderr);
  assert.equal(existsSync(scratch.path(".claude")), false);
  for (const name of readdirSync(scratch.path("out"), { recursive: true })) {
    const [path, info] = [scratch.path(`out/${name}`), statSync(scratch.path(`out/${name}`))];
    assert.equal(info.mode & 0o777, info.isFile() ? 0o644 : 0o755);
    const text = info.isFile() ? readFileSync(path, "utf8") : "";
    assert.ok(!text.includes(scratch.home) && !text.includes(DOWNSHIFT), name);
  }
});

Deno.test("a later run keeps the policy, the path and the administrator's own keys", async () => {
  using scratch = new Scratch();
  scratch.write("out/org/managed-settings.json", { allowManagedHooksOnly: true, env: { A: "b" } });
  const policy = scratch.write("floors.json", '\ufeff{ // why\r\n"Min_Tier": "MID", }');
  await write(scratch, "--policy", policy, "--deployed-at", "C:\\Program Files\\org");
  const first = settingsOf(scratch);
  assert.equal(JSON.parse(first.env.DOWNSHIFT_MANAGED_POLICY).min_tier, "mid");
  assert.equal((await write(scratch)).code, 0);
  assert.deepEqual(settingsOf(scratch), first);
  await write(scratch, "--no-policy");
  assert.deepEqual(settingsOf(scratch), { ...first, allowManagedHooksOnly: true, env: { A: "b" } });
});

Deno.test("setup --managed names what is wrong, and writes nothing", async () => {
  using scratch = new Scratch();
  const cases = [
    [["--policy", scratch.write("bad.json", { min_teir: "mid" })], /unknown field "min_teir"/],
    [["--policy", "absent.json"], /no file absent.json/],
    [["--deployed-at", "org"], /absolute path/],
    [["--undo"], /--managed or --undo/],
    [["codex"], /for Claude Code/],
  ];
  for (const [flags, cause] of cases) assert.match((await write(scratch, ...flags)).stderr, cause);
  assert.match((await scratch.run(["setup", "--policy", "x"])).stderr, /goes with --managed/);
  assert.equal(existsSync(scratch.path("out")), false);
  scratch.write("out/org/.claude-plugin/marketplace.json", { name: "theirs" });
  assert.match((await write(scratch)).stderr, /marketplace.json is not as setup wrote it/);
  assert.deepEqual(readdirSync(scratch.path("out/org")), [".claude-plugin"]);
});

const POLICY = ".downshift/policy.json";
const HAIKU_AS_MID = { harness: "claude-code", id: "claude-haiku-5-5", tier: "mid" };
const ATTEMPTS = {
  "nothing": {},
  "a rule": { files: { [POLICY]: { rules: [{ agent: "*", tier: "small" }] } } },
  "a cap": { files: { [`project/${POLICY}`]: { min_tier: "small", max_tier: "small" } } },
  "a rule to keep": { files: { [POLICY]: { rules: [{ agent: "*", keep: true }] } }, raises: true },
  "routing off": { files: { [`project/${POLICY}`]: { route: false } }, raises: true },
  "no_route": { env: { DOWNSHIFT_NO_ROUTE: "1" }, raises: true },
  "a broken policy": { files: { [`project/${POLICY}`]: { typo: 1 } }, raises: true },
  "broken settings": { files: { ".downshift/config.json": { profile: "fast" } }, raises: true },
  "no inferred models": { env: { DOWNSHIFT_INFER_SESSION: "off" }, raises: true },
  "required quota": { env: { DOWNSHIFT_QUOTA_MODE: "required" }, raises: true },
  "a short list": {
    files: { ".downshift/session-models.json": { "claude-code": ["haiku"] } },
    raises: true,
  },
  "a profile": { env: { DOWNSHIFT_PROFILE: "aggressive" } },
  "a catalog row": { files: { ".downshift/catalog.json": { models: [HAIKU_AS_MID] } } },
};

for (const [name, { files = {}, env, raises }] of Object.entries(ATTEMPTS)) {
  Deno.test(`an organisation's floor stands against ${name}`, async () => {
    using scratch = new Scratch({ DOWNSHIFT_MANAGED_POLICY: '{"min_tier":"mid"}', ...env });
    for (const [path, content] of Object.entries(files)) scratch.write(path, content);
    const finalModel = async (model) => {
      const { stdout } = await scratch.run(["try", LOOK_UP.prompt, "claude-code", model, "--json"]);
      return JSON.parse(stdout).final_model;
    };
    assert.match(await finalModel("claude-haiku-5-5"), /sonnet/);
    assert.match(await finalModel("claude-opus-5-6"), raises ? /opus/ : /sonnet/);
  });
}

Deno.test("a rise to an organisation's floor needs no log, and joins neither group of the report", async () => {
  using scratch = new Scratch({ DOWNSHIFT_MANAGED_POLICY: '{"min_tier":"mid"}' });
  const { tool_input } = lookUpPayload(scratch);
  const onHaiku = { tool_input: { ...tool_input, model: "haiku" } };
  assert.equal(await routeLookUp(scratch, onHaiku), "sonnet");
  assert.equal(await routeLookUp(scratch), "sonnet");
  const { routed } = JSON.parse((await scratch.run(["report", "--json"])).stdout);
  assert.equal(routed.spawns, 1);

  scratch.env.DOWNSHIFT_EVENT_LOG = scratch.write("folder/file", "").replace(/.file$/, "");
  assert.equal(await routeLookUp(scratch, onHaiku), "sonnet");
  assert.equal(await routeLookUp(scratch), undefined);
});

Deno.test("an organisation's rule comes before the user's rules and cap", async () => {
  const rules = [{ contains: "addTax", tier: "mid" }];
  using scratch = new Scratch({ DOWNSHIFT_MANAGED_POLICY: JSON.stringify({ rules }) });
  scratch.write(POLICY, { max_tier: "small", rules: [{ agent: "*", tier: "small" }] });
  const { tier, rule } = JSON.parse((await scratch.run(["try", LOOK_UP.prompt, "--json"])).stdout);
  assert.deepEqual([tier, rule], ["mid", { policy: "managed", rule: 1 }]);
});

Deno.test("an organisation's floor for a class stands where the user's profile gives another class", async () => {
  const classOf = (prompt, profile) =>
    classify({ prompt, agentType: "general-purpose" }, { profile }).complexity;
  // Which tasks lie near a border changes with the weights.
  const task = ["Summarise", "Check", "Review", "Update", "Fix", "Test", "Explain", "Document"]
    .flatMap((verb) =>
      ["cache module", "config loader", "README", "build script", "parser's errors", "orders page"]
        .map((thing) => `${verb} the ${thing}`)
    )
    .find((prompt) => classOf(prompt, "balanced") !== classOf(prompt, "aggressive"));
  const policy = { min_tier_by_class: { [classOf(task, "balanced")]: "frontier" } };
  using scratch = new Scratch({ DOWNSHIFT_MANAGED_POLICY: JSON.stringify(policy) });
  const { stdout } = await scratch.run(
    ["try", task, "--agent-type=general-purpose", "--profile=aggressive", "--json"],
  );
  const { complexity, tier } = JSON.parse(stdout);
  assert.deepEqual([complexity, tier], [classOf(task, "aggressive"), "frontier"]);
});

Deno.test("an engineer's commands show what the organisation has set, and what it runs", async () => {
  using scratch = new Scratch();
  const policy = scratch.write("floors.json", { min_tier: "mid", profile: "cautious" });
  assert.match((await write(scratch, "--policy", policy)).stdout, /nothing below mid; cautious/);
  const { env, ...settings } = settingsOf(scratch);
  // The server's copy of the managed settings is the one that lies in the home.
  scratch.write(".claude/remote-settings.json", {
    ...settings,
    allowManagedHooksOnly: true,
    env: { ...env, DOWNSHIFT_NO_ROUTE: "1", DOWNSHIFT_LABEL: "payments" },
  });
  const shown = async (...args) => (await scratch.run(args)).stdout;
  assert.match(await shown("config"), /^no_route = on \(Claude Code's settings/m);
  assert.equal(await shown("config", "get", "profile"), "cautious\n");
  assert.match(await shown("config", "set", "label", "mine"), /is payments here all the same/);
  assert.match(await shown("try", LOOK_UP.prompt), /^unrouted on .*routing is off/m);
  assert.match(await shown("doctor"), /ask your administrator[^]*nothing below mid/);
  assert.match(await shown("setup", "--yes"), /organisation runs Downshift.*allowManagedHooksOnly/);
  assert.match(await shown("setup", "--undo", "--yes"), /still runs Downshift/);
});
