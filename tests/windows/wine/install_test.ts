import assert from "node:assert/strict";
import { existsSync, readdirSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { VERSION } from "../../../src/system/version.ts";
import { lookUpPayload } from "../../support/hooks.ts";
import { WindowsHome } from "./windows_home.ts";

Deno.test("the installed copy starts from any folder, and keeps its exit code", async () => {
  for (const prefix of ["Werkzeuge für 李", "100% (x86)"]) {
    using home = new WindowsHome({ prefix });
    await home.install();
    assert.equal(await home.downshift("version"), `downshift ${VERSION}\n`);
    assert.equal((await home.run(["version", "--no-such-flag"])).code, 2);
  }
});

Deno.test("the sandbox holds", async () => {
  using home = new WindowsHome();
  await home.install();
  assert.equal(JSON.parse(await home.downshift("sandbox", "--json")).sealed, true);
});

Deno.test("setup writes under USERPROFILE, not HOME, and undoes itself", async () => {
  using home = new WindowsHome();
  await home.install();
  await home.downshift("setup", "claude-code", "codex", "copilot", "opencode", "--yes");
  assert.match(home.read(".claude/settings.json"), /downshift\.cmd claude-code/);
  assert.match(home.read(".codex/hooks.json"), /downshift\.cmd/);
  assert.deepEqual(readdirSync(home.otherHome), []);
  await home.downshift("setup", "--undo", "--yes");
  assert.ok(!existsSync(home.path(".claude/settings.json")));
});

Deno.test("a state directory that is already under HOME stays in use", async () => {
  using home = new WindowsHome();
  await home.install();
  Deno.mkdirSync(`${home.otherHome}/.downshift`);
  await home.run(["claude-code"], { stdin: lookUpPayload(home) });
  assert.ok(existsSync(`${home.otherHome}/.downshift/events.jsonl`));
});

Deno.test("an upgrade succeeds while an agent's resident runs", async () => {
  using home = new WindowsHome();
  await home.install();
  const resident = home.spawn(["resident", "claude-code"]);
  const [requests, replies] = [resident.stdin.getWriter(), resident.stdout.getReader()];
  async function isAnswering() {
    await requests.write(new TextEncoder().encode('{"id":1,"payload":{}}\n'));
    return !(await replies.read()).done;
  }
  assert.ok(await isAnswering());
  // An upgrade clears out old copies, but never those that the launcher names.
  const named = readdirSync(dirname(home.program));
  utimesSync(home.program, 1, 1);
  await home.install();
  for (const name of named) assert.ok(existsSync(join(dirname(home.program), name)), name);
  assert.ok(await isAnswering());
  assert.equal(await home.downshift("version"), `downshift ${VERSION}\n`);
  await requests.close();
  replies.releaseLock();
  assert.equal((await resident.output()).code, 0);
});
