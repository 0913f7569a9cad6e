import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { harnessNamed } from "../../adapters/mod.ts";
import { ROOT, run } from "../../src/tasks/run.ts";

const CACHE = resolve(Deno.env.get("WINDOWS_CACHE") ?? join(ROOT, "dist", "windows"));

/** Gives the folder of a tool, which is filled on first use. One that was cut off does not count. */
async function cached(name, fill) {
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  console.log(`Installing ${name}`);
  const draft = `${folder}.draft`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  await fill(draft);
  renameSync(draft, folder);
  return folder;
}

/** Unpacks an npm package, since `npm install` refuses one that is for another system. */
function npmPackage(name, version) {
  return cached(`${name.split("/").at(-1)}-${version}`, async (cwd) => {
    const archive = (await run("npm", ["pack", "--silent", `${name}@${version}`], { cwd })).trim();
    await run("tar", ["-xzf", archive, "--strip-components=1"], { cwd });
    rmSync(join(cwd, archive));
  });
}

/** Downloads what our npm package depends on, for an `npx` that has no network. */
function runtimeArchives({ deno } = Deno.version) {
  const pack = ["pack", "--silent", `deno@${deno}`, `@deno/win32-x64@${deno}`];
  return cached(`archives-${deno}`, (cwd) => run("npm", pack, { cwd }));
}

/** Installs conda-forge's builds for Windows. */
function condaPackages(specs) {
  const create = ["create", "-q", "-y", "--platform=win-64", "-c", "conda-forge", ...specs];
  const name = specs.join("-").replaceAll("=", "-");
  return cached(name, (folder) => run("micromamba", [...create, "-p", folder]));
}

/** Installs Debian's packages on this machine, unless they are there. */
async function debianPackages(names) {
  const states = await run("dpkg-query", ["-Wf", "${Package} ${db:Status-Status}\n"]);
  const missing = names.filter((name) => !states.split("\n").includes(`${name} installed`));
  if (missing.length === 0) return;
  console.log(`Installing ${missing.join(", ")}`);
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  await run("apt-get", ["update", "-qq"]);
  await run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...missing], { env });
}

/** Installs what the tests run, and gives each tool's folder. */
export async function installTools() {
  await debianPackages([
    "iproute2",
    "mmdebstrap",
    "debian-archive-keyring",
    "qemu-user",
    "libc6-arm64-cross",
    "libgcc-s1-arm64-cross",
  ]);
  // Debian 12's wine cannot run Deno, so Debian 13's gets a root folder of its own.
  const wine = cached("wine", (folder) =>
    run("unshare", [
      "--mount",
      "mmdebstrap",
      "--variant=essential",
      "--include=wine,wine64",
      '--aptopt=Acquire::Retries "3"',
      "trixie",
      folder,
    ]));
  const tested = (harness) => harnessNamed(harness).capabilities.testedVersion;
  const tools = {
    wine,
    windowsDeno: npmPackage("@deno/win32-x64", Deno.version.deno),
    windowsClaude: npmPackage("@anthropic-ai/claude-code-win32-x64", tested("claude-code")),
    windowsOpenCode: npmPackage("opencode-windows-x64", tested("opencode")),
    // Windows has libarchive's tar built in, and wine has none.
    windowsTools: condaPackages(["nodejs=22.22.2", "powershell=7.5.4", "libarchive"]),
    archives: runtimeArchives(),
    armDeno: npmPackage("@deno/linux-arm64-glibc", Deno.version.deno),
  };
  // No installer may outlive another's failure.
  await Promise.allSettled(Object.values(tools));
  for (const name in tools) tools[name] = await tools[name];
  return tools;
}
