import assert from "node:assert/strict";
import { delegate, ranOn } from "../../harness/claude-code/claude.ts";
import { LISTING } from "../../support/tasks.ts";
import { USERS, WindowsHome } from "./windows_home.ts";

async function assertPluginMoves(home, args) {
  const run = await home.converse({ parent: [[delegate(LISTING)]], args });
  assert.match(ranOn(run, LISTING), /^haiku/, JSON.stringify(home.events()));
  assert.deepEqual(home.events("rewrite_emitted").map(({ entry }) => entry), ["mod"]);
}

for (const user of USERS) {
  Deno.test(`the real Claude Code's plugin moves a child for ${user}`, async () => {
    using home = new WindowsHome({ user });
    await home.install();
    await home.downshift("setup", "claude-code", "--yes");
    await assertPluginMoves(home);
  });
}

Deno.test("an organisation's plugin finds the copy under USERPROFILE", async () => {
  using home = new WindowsHome();
  await home.install();
  await home.downshift("setup", "--managed", home.path("team"));
  await assertPluginMoves(home, ["--plugin-dir", home.path("team/downshift")]);
});
