// Uses the npm package as someone who has only Node would.
import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { commandsIn } from "../../../src/harness/hook_command.ts";
import { VERSION } from "../../../src/system/version.ts";
import { writeDelegation } from "../../support/history.ts";
import { lookUpPayload } from "../../support/hooks.ts";
import { LISTING } from "../../support/tasks.ts";
import { TOOLS, WindowsHome } from "./windows_home.ts";

const { deno } = Deno.version;
// With no registry, the package's dependencies are named beside it.
const PACKAGES = [`downshift-downshift-${VERSION}`, `deno-${deno}`, `deno-win32-x64-${deno}`]
  .map((name) => `--package=C:\\tools\\${name}.tgz`);

Deno.test("npx looks without installing, and sets up hooks that outlive its cache", async () => {
  using home = new WindowsHome();
  const cache = home.path("AppData/Local/npm-cache");
  home.env.PATH = `${TOOLS};${home.env.PATH}`;
  writeDelegation(home, LISTING, { cwd: home.project });

  const npx = [join(TOOLS, "node_modules/npm/bin/npx-cli.js"), "--offline", "--yes", ...PACKAGES];
  const replay = await home.run([...npx, "downshift", "replay"], {
    program: join(TOOLS, "node.exe"),
  });
  assert.match(replay.stdout, /1 of 1 delegation would have moved/, replay.stderr);

  // npx would unpack these archives again each time, so the rest goes to the command that it made.
  const [folder] = readdirSync(join(cache, "_npx"));
  const bin = join(cache, "_npx", folder, "node_modules/.bin");
  home.program = join(bin, "downshift.cmd");
  home.env.PATH = `${bin};${home.env.PATH}`;
  const env = { DENO_AUDIT_PERMISSIONS: home.path("audit") };
  assert.equal(JSON.parse((await home.run(["sandbox", "--json"], { env })).stdout).sealed, true);
  assert.ok(!existsSync(home.path("audit")));
  assert.ok(!existsSync(home.path(".local")));
  assert.equal((await home.run(["version", "--no-such-flag"])).code, 2);

  assert.match(await home.downshift("setup", "claude-code", "--yes"), /create ~.\.claude/);
  assert.doesNotMatch(await home.downshift("doctor"), /^(warn|fail)/m);
  rmSync(cache, { recursive: true });
  const [command] = commandsIn(JSON.parse(home.read(".claude/settings.json")));
  const { stdout } = await home.hook(command, { stdin: lookUpPayload(home) });
  assert.equal(JSON.parse(stdout).hookSpecificOutput.updatedInput.model, "haiku");
});
