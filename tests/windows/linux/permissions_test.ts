// With the full Deno standing in for its standalone runtime, `deno compile` needs no download. The
// result does not start as Downshift, but it holds the permissions that a release would.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeChecksums } from "../../../src/tasks/checksums.ts";
import { RELEASE, ROOT, run } from "../../../src/tasks/run.ts";
import { assertSandboxed, embeddedPermissions } from "../../support/embedded_permissions.ts";

const TARGETS = [
  { target: "aarch64-unknown-linux-gnu", os: "unix", name: "downshift", runtime: "ARM_DENO" },
  {
    target: "x86_64-pc-windows-msvc",
    os: "windows",
    name: "downshift.exe",
    runtime: "WINDOWS_DENO",
  },
];

async function compiledPermissions({ target, name, runtime }) {
  const env = { DENORT_BIN: Deno.env.get(runtime) };
  try {
    await run(Deno.execPath(), ["run", "-A", "src/tasks/compile.ts", "--target", target], { env });
    return embeddedPermissions(join(ROOT, "dist", target, name));
  } finally {
    rmSync(join(ROOT, "dist", target), { recursive: true, force: true });
    rmSync(join(RELEASE, `downshift-${target}.tar.gz`), { force: true });
    writeChecksums(RELEASE);
  }
}

for (const each of TARGETS) {
  Deno.test(`the executable for ${each.target} embeds the sandbox's permissions`, async () => {
    assertSandboxed(await compiledPermissions(each), each.os);
  });
}
