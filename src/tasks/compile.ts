// Usage: deno task compile [--target TRIPLE]... [--compiler PATH] [-- extra `deno compile` flags]
import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { permissionFlags } from "../commands/shared/permissions.ts";
import { writeChecksums } from "./checksums.ts";
import { STANDALONE_TUNING } from "./launcher.ts";
import { RELEASE, ROOT, run } from "./run.ts";

const APP = join(ROOT, "dist", "app");
const { values, positionals: extraFlags } = parseArgs({
  args: Deno.args,
  options: {
    target: { type: "string", multiple: true, default: [Deno.build.target] },
    compiler: { type: "string", default: Deno.execPath() },
  },
  allowPositionals: true,
});
const compilerHelp = await run(values.compiler, ["compile", "--help=full"])
  .catch(() => run(values.compiler, ["compile", "--help"]));

/** Another `--compiler` may predate a flag. The release's own must know every one. */
function isKnown(flag: string): boolean {
  return values.compiler === Deno.execPath() || compilerHelp.includes(flag.split("=")[0] ?? flag);
}

async function compile(target: string): Promise<void> {
  const isWindows = target.includes("windows");
  const folder = join(ROOT, "dist", target);
  const executable = isWindows ? "downshift.exe" : "downshift";
  const flags = [
    ...permissionFlags(isWindows ? "windows" : "unix"),
    ...STANDALONE_TUNING,
    "--no-config",
    "--no-lock",
    "--no-check",
  ];
  await run(values.compiler, [
    "compile",
    ...flags.filter(isKnown),
    ...extraFlags,
    ...readdirSync(APP).flatMap((name) => ["--include", name]),
    `--target=${target}`,
    `--output=${join(folder, executable)}`,
    "main.js",
  ], { cwd: APP });

  copyFileSync(join(ROOT, "LICENSE"), join(folder, "LICENSE"));
  const archive = `downshift-${target}.tar.gz`;
  // Relative paths, since GNU tar takes the drive letter of a Windows path for a host.
  await run("tar", ["-czf", archive, "-C", `../${target}`, executable, "LICENSE"], {
    cwd: RELEASE,
  });
  console.log(`Compiled dist/${target}/${executable} and packed dist/release/${archive}`);
}

mkdirSync(RELEASE, { recursive: true });
for (const target of values.target) await compile(target);
writeChecksums(RELEASE);
