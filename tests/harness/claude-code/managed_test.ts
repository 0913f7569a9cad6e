import assert from "node:assert/strict";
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
  "a lock on hooks alone": [true, () => ({ [FILE]: { [STRICT]: ["hooks"] } })],
  "a lock on skills alone": [true, () => ({ [FILE]: { [STRICT]: ["skills"] } })],
  "disableAllHooks": [false, (hooks) => ({ [FILE]: { disableAllHooks: true, hooks } })],
  "a lock with our hooks": [true, (hooks) => ({ [FILE]: { allowManagedHooksOnly: true, hooks } })],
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
