import assert from "node:assert/strict";
import { delegate, ranOn } from "../../harness/claude-code/claude.ts";
import { LISTING } from "../../support/tasks.ts";
import { WindowsHome } from "./windows_home.ts";

Deno.test("the real Claude Code loads the plugin, which moves a child", async () => {
  // Claude Code escapes a space with a caret, which wine's cmd does not understand.
  using home = new WindowsHome({ user: "ana", prefix: "tools" });
  await home.install();
  await home.downshift("setup", "claude-code", "--yes");
  const run = await home.converse({ parent: [[delegate(LISTING)]] });
  assert.match(ranOn(run, LISTING), /^haiku/, JSON.stringify(home.events()));
  assert.deepEqual(home.events("rewrite_emitted").map(({ entry }) => entry), ["mod"]);
});
