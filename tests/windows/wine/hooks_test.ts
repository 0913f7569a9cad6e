import assert from "node:assert/strict";
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { wire as antigravity } from "../../../adapters/antigravity/wire.ts";
import { wire as cursor } from "../../../adapters/cursor/wire.ts";
import { commandsIn } from "../../../src/harness/hook_command.ts";
import { lookUpPayload, offerModels } from "../../support/hooks.ts";
import { LISTING } from "../../support/tasks.ts";
import { USERS, WindowsHome } from "./windows_home.ts";

/** Installs and sets up one harness, and gives the first command in its settings. */
async function setUp(home, { harness, settings }) {
  await home.install();
  offerModels(home);
  await home.downshift("setup", harness, "--yes");
  return commandsIn(JSON.parse(home.read(settings)))[0];
}

const CURSOR = { harness: "cursor", settings: ".cursor/hooks.json" };

function listing(wire, { model, cwd }) {
  const [sessionId, callId] = [crypto.randomUUID(), crypto.randomUUID()];
  return wire.sample({ ...LISTING, model, cwd, sessionId, callId });
}

const cursorCall = (cwd) => listing(cursor, { model: "claude-opus-5-thinking-high", cwd });

for (const user of USERS) {
  Deno.test(`cmd runs Claude Code's, Cursor's and Antigravity's hooks for ${user}`, async () => {
    using home = new WindowsHome({ user });
    await home.install();
    offerModels(home);
    await home.downshift("setup", "claude-code", "cursor", "antigravity", "--yes");
    const commandIn = (settings) => commandsIn(JSON.parse(home.read(settings)))[0];
    async function reply(settings, options) {
      return JSON.parse((await home.hook(commandIn(settings), options)).stdout);
    }

    const claude = await reply(".claude/settings.json", { stdin: lookUpPayload(home) });
    assert.equal(claude.hookSpecificOutput.updatedInput.model, "haiku");
    assert.ok((await reply(CURSOR.settings, { stdin: cursorCall(home.project) })).updated_input);

    // Antigravity splits a command at its spaces.
    assert.match(commandIn(".gemini/config/hooks.json"), /^[^\s"]+ antigravity$/);
    const { overwrite } = await reply(".gemini/config/hooks.json", {
      stdin: listing(antigravity, { model: "pro", cwd: home.project }),
      cwd: home.path(".gemini/config"),
    });
    assert.equal(overwrite.Subagents[0].Model, "flash_lite");
  });
}

Deno.test("Cursor's hook minds the policy, however the project's path is spelled", async () => {
  using home = new WindowsHome();
  const command = await setUp(home, CURSOR);
  async function moves(root) {
    const { stdout } = await home.hook(command, { stdin: cursorCall(root), cwd: home.otherHome });
    return "updated_input" in JSON.parse(stdout);
  }
  const rest = home.project.slice(2).replaceAll("\\", "/");
  const local = [home.project, `/c:${rest}`, `/mnt/c${rest}`];
  for (const root of local) assert.equal(await moves(root), true, root);
  home.write("../project/.downshift/policy.json", { min_tier: "frontier" });
  const remote = ["\\\\wsl.localhost\\Debian\\shop", "//localhost/share/shop", "/home/ana/shop"];
  for (const root of [...local, ...remote]) assert.equal(await moves(root), false, root);
  assert.deepEqual(home.events("error"), []);
});

Deno.test("a wrapper gives the unchanged answer for a launcher that fails or is gone", async () => {
  using home = new WindowsHome({ prefix: "100% (x86)" });
  const command = await setUp(home, CURSOR);
  const call = () => home.hook(command, { stdin: cursorCall(home.project) });
  const unchanged = { code: 0, stdout: cursor.unchanged.stdout };
  assert.match((await call()).stdout, /updated_input/);
  for (const code of [1, 2, -1]) {
    writeFileSync(home.program, `@exit /b ${code}\r\n`);
    assert.deepEqual(await call(), unchanged);
  }
  rmSync(home.program);
  assert.deepEqual(await call(), unchanged);
});

Deno.test("KiroCrew's wrapper passes on a block, and no other failure", async () => {
  using home = new WindowsHome();
  const path = await setUp(home, { harness: "kirocrew", settings: ".kiro/crew/config.json" });
  // KiroCrew takes only a plain path, so `setup` tells this user to copy the script.
  const command = join(home.top, "copy.cmd");
  copyFileSync(path, command);
  for (const [code, expected] of [[2, 2], [1, 0]]) {
    writeFileSync(home.program, `@exit /b ${code}\r\n`);
    assert.equal((await home.hook(command, { stdin: {} })).code, expected);
  }
});
