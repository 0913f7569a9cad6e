import assert from "node:assert/strict";
import { chmodSync, mkdirSync, renameSync, symlinkSync } from "node:fs";
import { DOWNSHIFT } from "../../support/scratch.ts";
import { LOOK_UP } from "../../support/tasks.ts";
import { failures, managedFiles } from "../managed_files.ts";
import { ClaudeHome, delegate, ranOn } from "./claude.ts";
import { addSettings, decisions, HAIKU_LOW, OPUS, SONNET } from "./ways_in.ts";

/** Writes the folder in one place and deploys it in another, as an administrator would. */
async function rollOut(home, { locks = {}, policy, isInstalled = true } = {}) {
  const flags = policy ? ["--policy", home.write("floors.json", policy)] : [];
  const deployed = home.path("deployed here");
  await home.setUp(["--managed", home.path("made"), "--deployed-at", deployed, ...flags]);
  renameSync(home.path("made"), deployed);
  mkdirSync(home.path(".local/bin"), { recursive: true });
  if (isInstalled) symlinkSync(DOWNSHIFT, home.path(".local/bin/downshift"));
  return managedFiles(home, {
    "claude-code/managed-settings.json": locks,
    "claude-code/managed-settings.d/downshift.json": home.read(
      "deployed here/managed-settings.json",
    ),
  });
}

const lookUp = (home, options) =>
  home.converse({ parent: [[delegate(LOOK_UP)]], mode: "auto", ...options });

for (const lock of ["allowManagedHooksOnly", "strictPluginOnlyCustomization"]) {
  Deno.test(`the organisation's plugin routes in auto mode under ${lock}`, async () => {
    using home = new ClaudeHome();
    using _ = await rollOut(home, { locks: { [lock]: true } });
    const run = await lookUp(home);
    assert.equal(ranOn(run, LOOK_UP), HAIKU_LOW);
    assert.ok(run.parents[0].body.safeguards, "the run is in auto mode");
    assert.equal(run.parents.length, 2);
    assert.deepEqual(decisions(home).map(({ entry }) => entry), ["mod"]);
    assert.equal(await failures(home, "claude-code"), "");
  });
}

Deno.test("a spawn is unchanged where Downshift is missing, too old or only in the project", async () => {
  using home = new ClaudeHome();
  using _ = await rollOut(home, { isInstalled: false });
  const missing = await lookUp(home);
  assert.deepEqual([ranOn(missing, LOOK_UP), missing.stderr], [OPUS, ""]);

  const old = `#!/bin/sh\n[ $1 = version ] && echo downshift 0.0.9 || exec '${DOWNSHIFT}' "$@"\n`;
  chmodSync(home.write(".local/bin/downshift", old), 0o755);
  symlinkSync(DOWNSHIFT, home.path("project/downshift"));
  assert.equal(ranOn(await lookUp(home, { env: { PATH: ".:/usr/bin:/bin" } }), LOOK_UP), OPUS);
  assert.deepEqual(home.events(), []);
});

Deno.test("no setting, variable or policy of an engineer's lowers the organisation's floor", async () => {
  using home = new ClaudeHome();
  using _ = await rollOut(home, {
    locks: { allowManagedHooksOnly: true },
    policy: { min_tier: "mid" },
  });
  const env = { DOWNSHIFT_MANAGED_POLICY: "{}", DOWNSHIFT_PROFILE: "aggressive" };
  const lowered = { min_tier: "small", max_tier: "small", rules: [{ agent: "*", tier: "small" }] };
  for (const name of [".claude/settings.json", "project/.claude/settings.local.json"]) {
    home.write(name, { env });
  }
  for (const root of ["", "project/"]) home.write(`${root}.downshift/policy.json`, lowered);
  const run = await lookUp(home, { env, args: ["--settings", JSON.stringify({ env })] });
  assert.equal(ranOn(run, LOOK_UP), SONNET);
  const tried = await home.run(["try", LOOK_UP.prompt, "--json"]);
  assert.equal(JSON.parse(tried.stdout).final_tier, "mid");
});

Deno.test("doctor agrees with Claude Code on a user's switch, and on a folder that is gone", async () => {
  using home = new ClaudeHome();
  using _ = await rollOut(home);
  home.write(".claude/settings.json", { disableAllHooks: true });
  assert.equal(ranOn(await lookUp(home), LOOK_UP), HAIKU_LOW);
  assert.equal(await failures(home, "claude-code"), "");
  renameSync(home.path("deployed here"), home.path("elsewhere"));
  assert.equal(ranOn(await lookUp(home), LOOK_UP), OPUS);
  assert.match(await failures(home, "claude-code"), /missing from .*deployed here/);
});

for (const flags of [["--plugin"], ["--no-plugin"]]) {
  Deno.test(`beside an engineer's own setup ${flags}, a spawn is decided once`, async () => {
    using home = new ClaudeHome();
    await home.setUp(flags);
    addSettings(home, { enabledPlugins: { "downshift@downshift-managed": false } });
    using _ = await rollOut(home, { policy: { min_tier: "mid" } });
    assert.equal(ranOn(await lookUp(home), LOOK_UP), SONNET);
    assert.deepEqual([decisions(home).length, home.events("usage").length], [1, 1]);
  });
}
