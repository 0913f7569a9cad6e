import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { RELEASE, ROOT, run } from "../../../src/tasks/run.ts";
import { LOOK_UP } from "../../support/tasks.ts";
import { ClaudeHome, delegate, ranOn } from "../claude-code/claude.ts";
import { HAIKU_LOW } from "../claude-code/ways_in.ts";

async function assertRoutes(home, program) {
  await home.setUp([], { program });
  const conversation = await home.converse({ parent: [[delegate(LOOK_UP)]] });
  assert.equal(ranOn(conversation, LOOK_UP), HAIKU_LOW);
}

Deno.test("a copy installed from a git URL routes in Claude Code after the checkout is gone", async () => {
  using home = new ClaudeHome();
  const checkout = home.path("checkout");
  await run("git", ["clone", "--quiet", pathToFileURL(ROOT).href, checkout]);
  // The build takes this machine's package cache, since the namespace has no network.
  await run(Deno.execPath(), ["task", "install", "--prefix", home.path("Ana Lu")], {
    cwd: checkout,
  });
  rmSync(checkout, { recursive: true });
  const launcher = home.read("Ana Lu/bin/downshift");
  assert.ok(!launcher.includes(checkout) && !launcher.includes(Deno.execPath()));
  await assertRoutes(home, home.path("Ana Lu/bin/downshift"));
});

Deno.test("a copy installed from the archive routes in Claude Code", {
  // `deno task compile` makes the archive.
  ignore: !existsSync(join(RELEASE, "SHA256SUMS")),
}, async () => {
  using home = new ClaudeHome({ DOWNSHIFT_RELEASE_URL: pathToFileURL(RELEASE).href });
  const { code, stderr } = await home.run([join(ROOT, ".github/installers/install.sh")], {
    program: "sh",
  });
  assert.equal(code, 0, stderr);
  await assertRoutes(home, home.path(".local/bin/downshift"));
});
