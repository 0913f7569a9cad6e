// With the full Deno standing in for its standalone runtime, `deno compile` needs no download. The
// result does not start as Downshift, but it holds the permissions that a release would.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { VARIABLES } from "../../../src/commands/shared/permissions.ts";
import { fileSystemRoots } from "../../../src/system/seal.ts";
import { writeChecksums } from "../../../src/tasks/checksums.ts";
import { RELEASE, ROOT, run } from "../../../src/tasks/run.ts";

const TARGETS = [
  { target: "aarch64-unknown-linux-gnu", os: "unix", name: "downshift", runtime: "ARM_DENO" },
  {
    target: "x86_64-pc-windows-msvc",
    os: "windows",
    name: "downshift.exe",
    runtime: "WINDOWS_DENO",
  },
];

async function embeddedPermissions({ target, name, runtime }) {
  const env = { DENORT_BIN: Deno.env.get(runtime) };
  try {
    await run(Deno.execPath(), ["run", "-A", "src/tasks/compile.ts", "--target", target], { env });
    const bytes = readFileSync(join(ROOT, "dist", target, name));
    const start = bytes.lastIndexOf('{"argv":[');
    const metadata = bytes.toString("latin1", start, start + 20_000);
    return JSON.parse(/"permissions":(\{[^}]*\})/.exec(metadata)[1]);
  } finally {
    rmSync(join(ROOT, "dist", target), { recursive: true, force: true });
    rmSync(join(RELEASE, `downshift-${target}.tar.gz`), { force: true });
    writeChecksums(RELEASE);
  }
}

for (const each of TARGETS) {
  Deno.test(`the executable for ${each.target} embeds the sandbox's permissions`, async () => {
    const permissions = await embeddedPermissions(each);
    // An empty list stands for all.
    for (const key of ["deny_net", "deny_run", "deny_ffi", "deny_import", "ignore_env"]) {
      assert.deepEqual(permissions[key], [], key);
    }
    for (const key of ["allow_net", "allow_run", "allow_ffi", "allow_sys"]) {
      assert.equal(permissions[key], null, key);
    }
    assert.equal(permissions.prompt, false);
    assert.deepEqual(permissions.allow_env, VARIABLES);
    assert.deepEqual(permissions.allow_read, fileSystemRoots(each.os));
    assert.deepEqual(permissions.allow_write, fileSystemRoots(each.os));
  });
}
