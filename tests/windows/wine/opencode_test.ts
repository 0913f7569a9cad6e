import assert from "node:assert/strict";
import { assertIsolated } from "../../harness/isolation.ts";
import { HAIKU, ranOn, runOpenCode, task } from "../../harness/opencode/rig.ts";
import { LOOK_UP } from "../../support/tasks.ts";
import { USERS, WindowsHome } from "./windows_home.ts";

Deno.test("the real OpenCode's plugin moves a child", async () => {
  assertIsolated();
  using home = new WindowsHome({ user: USERS[1] });
  await home.install();
  await home.downshift("setup", "opencode", "--yes");
  const command = ["C:\\tools\\opencode.exe"];
  const { children } = await runOpenCode(home, { parent: [[task(LOOK_UP)]], command });
  assert.deepEqual(children.map(ranOn), [`${HAIKU} low`], JSON.stringify(home.events()));
});
