// Usage: deno task test:windows [test files and `deno test` flags]
// The tests in wine/ run in Deno for Windows, and those in linux/ in this Deno.
import { join } from "node:path";
import { ROOT, run } from "../../src/tasks/run.ts";
import { isolated } from "../harness/isolation.ts";
import { installTools } from "./tools.ts";

if (Deno.build.target !== "x86_64-unknown-linux-gnu" || Deno.uid() !== 0) {
  throw new Error("These tests need root on Debian for x64, to install wine and qemu");
}
const LINUX = "tests/windows/linux";
// Under emulation a hook can miss its deadline, and then rightly changes nothing.
const RETRY = "--retry=2";
const isPath = (arg) => /^(tests|src|adapters)\//.test(arg);
const flags = Deno.args.filter((arg) => !isPath(arg));
const paths = Deno.args.some(isPath) ? Deno.args.filter(isPath) : ["tests/windows/wine", LINUX];

const tools = await installTools();
const { npmCache } = JSON.parse(await run(Deno.execPath(), ["info", "--json"]));
await run(Deno.execPath(), ["install", "--frozen"]);
await run(Deno.execPath(), ["run", "-A", "src/tasks/pack.ts"]);

/** Runs some tests with no network, and in a process namespace, so that nothing outlives them. */
async function passes(deno, { files, env }) {
  if (files.length === 0) return true;
  const test = [...deno, "test", "-A", "--no-check", "--cached-only", RETRY, ...files, ...flags];
  const args = ["--pid", "--kill-child", "--mount-proc", ...isolated(["timeout", "900", ...test])];
  return (await new Deno.Command("unshare", { args, env, cwd: ROOT }).spawn().status).success;
}

const results = [
  await passes(["bash", "tests/windows/wine_deno.sh"], {
    files: paths.filter((path) => !path.startsWith(LINUX)),
    env: {
      WINE_ROOT: tools.wine,
      DENO: tools.windowsDeno,
      CLAUDE: tools.windowsClaude,
      OPENCODE: tools.windowsOpenCode,
      CONDA: tools.windowsTools,
      ARCHIVES: tools.archives,
      NPM_CACHE: npmCache,
    },
  }),
  await passes([Deno.execPath()], {
    files: paths.filter((path) => path.startsWith(LINUX)),
    env: {
      ARM_DENO: join(tools.armDeno, "deno"),
      WINDOWS_DENO: join(tools.windowsDeno, "deno.exe"),
    },
  }),
];
Deno.exit(results.every(Boolean) ? 0 : 1);
