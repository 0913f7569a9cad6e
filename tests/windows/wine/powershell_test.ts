// No standalone executable for Windows can be compiled without a download, so Node stands in for it:
// `downshift.exe version` runs the project's version.js.
import assert from "node:assert/strict";
import { appendFileSync, copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { wire as claudeCode } from "../../../adapters/claude-code/wire.ts";
import { wire as copilot } from "../../../adapters/copilot/wire.ts";
import { commandsIn } from "../../../src/harness/hook_command.ts";
import { writeChecksums } from "../../../src/tasks/checksums.ts";
import { ROOT, run } from "../../../src/tasks/run.ts";
import { offerModels } from "../../support/hooks.ts";
import { LISTING } from "../../support/tasks.ts";
import { TOOLS, USERS, WindowsHome } from "./windows_home.ts";

const ARCHIVE = "downshift-x86_64-pc-windows-msvc.tar.gz";
const NODE = join(TOOLS, "node.exe");
const BIN = "AppData/Local/Programs/downshift";
const TAR = join(TOOLS, "Library/bin/bsdtar.exe");

/** Makes a release of a program, and gives a way to install it. */
async function release(home, program = NODE) {
  const cwd = home.path("release");
  mkdirSync(cwd, { recursive: true });
  copyFileSync(program, join(cwd, "downshift.exe"));
  await run(TAR, ["--options=compression-level=0", "-czf", ARCHIVE, "downshift.exe"], { cwd });
  writeChecksums(cwd);
  home.write("../project/version.js", 'console.log("downshift 9.9.9")');
  copyFileSync(TAR, join(cwd, "tar.exe"));
  const env = {
    DOWNSHIFT_RELEASE_URL: pathToFileURL(cwd).href,
    PATH: `${cwd};${dirname(TAR)};${home.env.PATH}`,
  };
  const script = join(ROOT, ".github/installers/install.ps1");
  return (more) => home.powershell(["-File", script], { env: { ...env, ...more } });
}

Deno.test("install.ps1 installs, and upgrades a copy that is running", async () => {
  using home = new WindowsHome({ user: "José [Müller]" });
  const install = await release(home);
  const { stdout, stderr } = install();
  assert.match(stdout, /^Installed downshift 9\.9\.9 in .*Programs\\downshift\s+Add that/, stderr);

  const program = home.path(`${BIN}/downshift.exe`);
  appendFileSync(program, "old");
  const running = home.spawn([], { program });
  assert.equal(install().code, 0);
  assert.ok(readFileSync(program).equals(readFileSync(NODE)));
  await running.stdin.close();
  assert.equal((await running.output()).code, 0);

  assert.equal(install({ DOWNSHIFT_BIN_DIR: `../José [Müller]/${BIN}` }).code, 0);
  assert.deepEqual(readdirSync(home.path(BIN)), ["downshift.exe"]);
});

Deno.test("install.ps1 names what is wrong with a release, and keeps the old copy", async () => {
  using home = new WindowsHome();
  home.write(`${BIN}/downshift.exe`, "old");
  function assertRefused({ code, stderr }, cause) {
    assert.equal(code, 1);
    // PowerShell wraps a message, and starts each line with a bar.
    assert.match(stderr.replace(/\s*\n\s*\| /g, " "), cause);
    assert.deepEqual(readdirSync(home.path(BIN)), ["downshift.exe"]);
    assert.equal(home.read(`${BIN}/downshift.exe`), "old");
  }

  let install = await release(home);
  home.write("../project/version.js", "process.exit(3)");
  assertRefused(install(), /cannot start here, so nothing was installed\. It exited with code 3/);
  install = await release(home, home.write("garbage", "MZ, and no more of a program"));
  assertRefused(install(), /cannot start here, so nothing was installed\. \w/);
  appendFileSync(home.path(`release/${ARCHIVE}`), "\0");
  assertRefused(install(), /checksum of downshift-\S+ is wrong/);
  assertRefused(install({ DOWNSHIFT_RELEASE_URL: "file:///C:/none" }), /Cannot download file:/);
  assertRefused(install({ DOWNSHIFT_RELEASE_URL: "http://127.0.0.1" }), /1 is not an https/);
});

Deno.test("PowerShell completes commands and flags", async () => {
  using home = new WindowsHome();
  await home.install();
  const script = `downshift completions powershell | Out-String | Invoke-Expression
    foreach ($line in 'downshift repl', 'downshift setup --dry') {
      (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText
    }`;
  const env = { PATH: `${dirname(home.program)};${home.env.PATH}` };
  const { stdout, stderr } = home.powershell(["-Command", script], { env });
  assert.deepEqual(stdout.trim().split(/\s+/), ["replay", "--dry-run"], stderr);
});

for (const user of USERS) {
  Deno.test(`PowerShell runs Claude Code's and Copilot's hooks for ${user}`, async () => {
    using home = new WindowsHome({ user });
    await home.install();
    offerModels(home);
    await home.downshift("setup", "claude-code", "copilot", "--yes");
    const prompt = `${LISTING.prompt} It is for ${user}.`;
    function assertMoves(command, wire, model) {
      const ids = { sessionId: model, callId: "call" };
      const stdin = wire.sample({ ...LISTING, ...ids, prompt, model, cwd: home.project });
      const { stdout, stderr } = home.powershell(["-Command", command], { stdin });
      assert.match(stdout, /"model":"[\w-]*haiku/, stderr);
      assert.ok(stdout.includes(JSON.stringify(prompt)), stdout);
    }

    const [command] = commandsIn(JSON.parse(home.read(".claude/settings.json")));
    assertMoves(command, claudeCode, "claude-opus-5-6");
    const { hooks } = JSON.parse(home.read(".copilot/hooks/downshift.json"));
    assertMoves(hooks.preToolUse[0].powershell, copilot, "claude-opus-5.5");
  });
}
