import assert from "node:assert/strict";
import { stringify } from "smol-toml";
import { failures, managedFiles } from "../managed_files.ts";
import { codexScratch, runCodex, spawnV2, waitV2 } from "./session.ts";

const REQUIREMENTS = "codex/requirements.toml";
const LOCK = { allow_managed_hooks_only: true };
const steps = [spawnV2("find_config_loader"), waitV2()];

/** Each case makes the managed files from the hooks that `setup` wrote. */
const CASES = {
  "allow_managed_hooks_only": [false, () => ({ [REQUIREMENTS]: stringify(LOCK) })],
  "hooks switched off": [false, () => ({ [REQUIREMENTS]: "features.hooks = false" })],
  "a lock with our hooks": [true, (hooks) => ({ [REQUIREMENTS]: stringify({ ...LOCK, hooks }) })],
  "hooks in the system's hooks.json": [
    true,
    (hooks) => ({ [REQUIREMENTS]: stringify(LOCK), "codex/hooks.json": { hooks } }),
  ],
  "hooks only in managed_config.toml": [
    true,
    (hooks) => ({ "codex/managed_config.toml": stringify({ hooks }) }),
    { undo: true },
  ],
};

for (const [name, [routes, files, { undo } = {}]] of Object.entries(CASES)) {
  Deno.test(`doctor agrees with Codex under managed settings: ${name}`, async () => {
    using scratch = await codexScratch();
    const { hooks } = JSON.parse(scratch.read(".codex/hooks.json"));
    if (undo) await scratch.run(["setup", "--undo", "--yes"]);
    using _ = managedFiles(scratch, files(hooks));
    // Managed hooks need no trust, and trust does not help the user's.
    const { ran } = await runCodex(scratch, { steps, ...routes && { trust: [] } });
    assert.equal(ran[0].includes("luna"), routes);
    assert.match(await failures(scratch, "codex"), routes ? /^$/ : /administrator/);
  });
}
