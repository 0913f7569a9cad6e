// Checks this system's installer script against the archive that `deno task compile` made.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { RELEASE, ROOT } from "../../src/tasks/run.ts";
import { Scratch } from "../support/scratch.ts";

const isWindows = Deno.build.os === "windows";

function install(scratch, release) {
  const script = join(ROOT, ".github", "installers", isWindows ? "install.ps1" : "install.sh");
  const env = {
    ...isWindows && Deno.env.toObject(),
    DOWNSHIFT_RELEASE_URL: pathToFileURL(release).href,
    DOWNSHIFT_BIN_DIR: scratch.path("my bin"),
  };
  return isWindows
    ? scratch.run(["-File", script], { program: "pwsh", env })
    : scratch.run([script], { program: "sh", env });
}

Deno.test("the installer puts a working executable in a folder with a space in its name", async () => {
  using scratch = new Scratch();
  const { code, stderr } = await install(scratch, RELEASE);
  assert.equal(code, 0, stderr);
  const [name, ...others] = readdirSync(scratch.path("my bin")).sort();
  assert.deepEqual(others, isWindows ? [] : ["downshift-standalone"]);
  assert.match(
    (await scratch.run(["version"], { program: scratch.path(`my bin/${name}`) })).stdout,
    /^downshift \d/,
  );
});

Deno.test("the installer refuses an archive that does not match its checksum", async () => {
  using scratch = new Scratch();
  cpSync(RELEASE, scratch.path("release"), { recursive: true });
  appendFileSync(scratch.path(`release/downshift-${Deno.build.target}.tar.gz`), "\0");
  const { code, stderr } = await install(scratch, scratch.path("release"));
  assert.equal(code, 1);
  assert.match(stderr, /checksum of \S+ is wrong/);
  assert.ok(!existsSync(scratch.path("my bin")));
});
