import assert from "node:assert/strict";
import { chmodSync, cpSync, existsSync, readdirSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { writeChecksums } from "../../src/tasks/checksums.ts";
import { writeLauncher } from "../../src/tasks/launcher.ts";
import { ROOT, run } from "../../src/tasks/run.ts";
import { lookUpPayload } from "../support/hooks.ts";
import { Scratch } from "../support/scratch.ts";

const PREFIX = "a=b c";
const LIBRARY = `${PREFIX}/lib/downshift`;

const install = (scratch) =>
  run(Deno.execPath(), ["run", "-A", "src/tasks/install.ts", "--prefix", scratch.path(PREFIX)]);

/** Lays the files out as release 0.1.0 did. */
function installFirstLayout(scratch) {
  const library = scratch.path(LIBRARY);
  cpSync(join(ROOT, "dist/app"), join(library, "app"), { recursive: true });
  symlinkSync(Deno.execPath(), join(library, "deno"));
  return writeLauncher(library);
}

Deno.test("no hook dies while Downshift is installed over itself", async () => {
  using scratch = new Scratch();
  const program = installFirstLayout(scratch);
  const failures = [];
  let isDone = false;
  async function keepCalling() {
    while (!isDone) {
      const { code, stderr } = await scratch.run(["claude-code"], {
        program,
        stdin: lookUpPayload(scratch),
      }).catch((error) => ({ stderr: error.message }));
      if (code !== 0) failures.push(stderr);
    }
  }
  const callers = [keepCalling(), keepCalling(), keepCalling()];
  const started = Deno.statSync(scratch.path(`${LIBRARY}/app/main.js`)).ino;
  for (let count = 0; count < 3; count++) await install(scratch);
  isDone = true;
  await Promise.all(callers);
  assert.deepEqual(failures, []);
  // A hook that read the first launcher, however long ago, still finds the very files that it named.
  assert.equal(Deno.statSync(scratch.path(`${LIBRARY}/app/main.js`)).ino, started);
  assert.ok(!scratch.read(`${LIBRARY}/downshift`).includes("/app/"));
});

Deno.test("a later install removes the copies that are long out of use, and nothing else", async () => {
  using scratch = new Scratch();
  const launcher = installFirstLayout(scratch);
  scratch.write(`${LIBRARY}/app-notes`, "");
  await install(scratch);
  utimesSync(launcher, 0, 0);
  await install(scratch);
  const kinds = readdirSync(scratch.path(LIBRARY)).map((name) => name.replace(/-[\da-f.]+$/, "-*"));
  assert.deepEqual(kinds.sort(), ["app-*", "app-*", "app-notes", "deno-*", "downshift"]);
  const program = scratch.path(`${PREFIX}/bin/downshift`);
  assert.match((await scratch.run(["version"], { program })).stdout, /^downshift \d/);
});

/** Runs `install.sh` on a release whose executable is a script. */
async function installRelease(scratch, script) {
  chmodSync(scratch.write("release/downshift", `#!/bin/sh\n${script}\n`), 0o755);
  const cwd = scratch.path("release");
  await run("tar", ["-czf", `downshift-${Deno.build.target}.tar.gz`, "downshift"], { cwd });
  writeChecksums(cwd);
  return scratch.run([join(ROOT, ".github/installers/install.sh")], {
    program: "sh",
    env: {
      DOWNSHIFT_RELEASE_URL: pathToFileURL(cwd).href,
      DOWNSHIFT_BIN_DIR: scratch.path("Lu's $bin"),
    },
  });
}

Deno.test("install.sh keeps the runtime's variables from a standalone executable", async () => {
  using scratch = new Scratch();
  const { code, stderr } = await installRelease(
    scratch,
    'echo "$1$NODE_OPTIONS$DENO_X$OTEL_DENO$KEPT"',
  );
  assert.equal(code, 0, stderr);
  const env = { NODE_OPTIONS: "a\nb", DENO_X: "1", OTEL_DENO: "true", KEPT: "!", PATH: "/none" };
  const program = scratch.path("Lu's $bin/downshift");
  assert.equal((await scratch.run(["a b"], { program, env })).stdout, "a b!\n");
});

Deno.test("install.sh installs nothing if the executable cannot start", async () => {
  using scratch = new Scratch();
  const { code, stderr } = await installRelease(scratch, "echo no libc >&2; exit 127");
  assert.equal(code, 1);
  assert.match(stderr, /no libc[^]*cannot start/);
  assert.ok(!existsSync(scratch.path("Lu's $bin/downshift")));
});
