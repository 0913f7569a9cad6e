import assert from "node:assert/strict";
import { codexScratch, runCodex, spawnV2, waitV2 } from "./session.ts";

Deno.test("setup --compact-at makes Codex compact earlier", async () => {
  async function compacts(flags) {
    using scratch = await codexScratch();
    await scratch.run(["setup", "codex", "--yes", ...flags]);
    const steps = [{ ...spawnV2("find_add_tax"), usage: { input: 130_000 } }, waitV2()];
    await runCodex(scratch, { steps, config: scratch.read(".codex/config.toml") });
    const search = ["-r", '"type":"compacted"', scratch.path(".codex/sessions")];
    return (await scratch.run(search, { program: "grep" })).code === 0;
  }
  assert.deepEqual([await compacts(["--compact-at", "120k"]), await compacts([])], [true, false]);
});
