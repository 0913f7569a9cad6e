import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { LOOK_UP } from "../../support/tasks.ts";
import { failures, managedFiles } from "../managed_files.ts";
import { ClaudeHome, delegate, ranOn } from "./claude.ts";

const FILE = "claude-code/managed-settings.json";
const STRICT = "strictPluginOnlyCustomization";

/** Each case makes the managed files from the hooks that `setup` wrote. */
const CASES = {
  "allowManagedHooksOnly": [false, () => ({ [FILE]: { allowManagedHooksOnly: true } })],
  "a lock in a drop-in": [
    false,
    () => ({ "claude-code/managed-settings.d/a.json": { [STRICT]: true } }),
  ],
  "a lock on hooks alone": [false, () => ({ [FILE]: { [STRICT]: ["hooks"] } })],
  "a lock on skills alone": [true, () => ({ [FILE]: { [STRICT]: ["skills"] } })],
  "disableAllHooks": [false, (hooks) => ({ [FILE]: { disableAllHooks: true, hooks } })],
  "a lock with our hooks": [true, (hooks) => ({ [FILE]: { allowManagedHooksOnly: true, hooks } })],
  "a lock on something else": [true, () => ({ [FILE]: { [STRICT]: ["mcp"] } })],
  "hooks there and in the user's": [true, (hooks) => ({ [FILE]: { hooks } })],
  "hooks only there": [true, (hooks) => ({ [FILE]: { hooks } }), ["--undo"]],
};

for (const [name, [routes, files, flags]] of Object.entries(CASES)) {
  Deno.test(`doctor agrees with Claude Code under managed settings: ${name}`, async () => {
    using home = new ClaudeHome();
    await home.setUp();
    const { hooks } = JSON.parse(home.read(".claude/settings.json"));
    if (flags) await home.setUp(flags);
    using _ = managedFiles(home, files(hooks));
    const run = await home.converse({ parent: [[delegate(LOOK_UP)]] });
    assert.equal(ranOn(run, LOOK_UP).startsWith("haiku"), routes);
    assert.match(
      await failures(home, "claude-code"),
      routes ? /^$/ : /\/etc\/claude-code.*administrator/,
    );
  });
}

Deno.test("doctor passes a plugin that the organisation installs, under both locks", async () => {
  using home = new ClaudeHome();
  await home.setUp();
  cpSync(home.path(".claude/skills/downshift"), home.path("market/downshift"), { recursive: true });
  await home.setUp(["--undo"]);
  const plugins = [{ name: "downshift", source: "./downshift" }];
  home.write("market/.claude-plugin/marketplace.json", {
    name: "ds",
    owner: { name: "IT" },
    plugins,
  });
  using _ = managedFiles(home, {
    [FILE]: {
      allowManagedHooksOnly: true,
      [STRICT]: true,
      extraKnownMarketplaces: {
        ds: { source: { source: "directory", path: home.path("market") } },
      },
      enabledPlugins: { "downshift@ds": true },
    },
  });
  assert.match(ranOn(await home.converse({ parent: [[delegate(LOOK_UP)]] }), LOOK_UP), /haiku/);
  assert.equal(await failures(home, "claude-code"), "");
});
