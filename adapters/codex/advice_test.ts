import assert from "node:assert/strict";
import { join } from "node:path";
import { advise } from "./advice.ts";

const HOME = "/home/ana";
const path = (name) => join(HOME, ".codex", name);
const ours = { hooks: [{ type: "command", command: "/bin/downshift end codex", timeout: 5 }] };
const state = (position, fields) =>
  `[hooks.state.'${path("hooks.json")}:stop:${position}']\n${fields}`;

async function adviceFor({ config, groups = [], cache = "{}" }) {
  const files = {
    [path("hooks.json")]: JSON.stringify({ hooks: { Stop: groups } }),
    [path("config.toml")]: config,
    [path("models_cache.json")]: cache ?? undefined,
  };
  const advice = await advise({ env: () => undefined, home: HOME, read: (name) => files[name] });
  return advice.map(({ level, message }) => `${level}: ${message}`).join("\n");
}

Deno.test("a hook needs trust unless its own position has a matching hash", async () => {
  const theirs = { hooks: [{ type: "command", command: "notify" }] };
  const config = state("0:0", 'trusted_hash = "sha256:0"');
  assert.match(await adviceFor({ groups: [ours] }), /^problem: .*\(Stop\) until you trust them\.$/);
  assert.match(await adviceFor({ groups: [ours], config }), /again/);
  assert.match(await adviceFor({ groups: [theirs, ours], config }), /until you trust them\.$/);
  assert.equal(await adviceFor({ groups: [theirs] }), "");
});

Deno.test("a hook that is switched off, alone or with all others, is a problem", async () => {
  const config = state("0:0", "enabled = false");
  assert.match(await adviceFor({ groups: [ours], config }), /^problem: .*switched off/);
  assert.match(
    await adviceFor({ config: "[features]\nhooks = false" }),
    /^problem: .*switched off/,
  );
});

Deno.test("the user is asked for a list only where Codex keeps none that is in force", async () => {
  const custom = 'model_provider = "azure"\n[model_providers.azure]\nname = "Azure"';
  assert.match(await adviceFor({ config: custom }), /^problem: .*no list/);
  assert.equal(await adviceFor({ cache: null }), "");
  assert.equal(await adviceFor({ cache: null, config: 'model_catalog_json = "c.json"' }), "");
});

Deno.test("malformed settings are named, with the line", async () => {
  assert.match(
    await adviceFor({ config: "a = 1\nb = = 2" }),
    /config\.toml is not valid at line 2/,
  );
});
