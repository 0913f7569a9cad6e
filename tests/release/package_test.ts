// Uses the npm package as someone who has only Node would. npm fetches the `deno` package.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { commandsIn } from "../../src/harness/hook_command.ts";
import { findOnPath } from "../../src/system/programs.ts";
import { VERSION } from "../../src/system/version.ts";
import { RELEASE, run } from "../../src/tasks/run.ts";
import { lookUpPayload } from "../support/hooks.ts";
import { Scratch } from "../support/scratch.ts";

const TARBALL = join(RELEASE, `downshift-downshift-${VERSION}.tgz`);
const ignore = Deno.build.os === "windows";
if (!ignore) await run(Deno.execPath(), ["run", "-A", "src/tasks/pack.ts"]);

/** A home whose PATH has Node and no Deno, and that keeps npm's way to its registry. */
function nodeOnly() {
  const scratch = new Scratch(Object.fromEntries(
    Object.entries(Deno.env.toObject()).filter(([name]) =>
      /^(npm_config_registry|NODE_EXTRA_CA_CERTS|(https?|no)_proxy)$/i.test(name)
    ),
  ));
  mkdirSync(scratch.path("tools"));
  for (const name of ["node", "npm", "npx", "sh"]) {
    symlinkSync(findOnPath(name, Deno.env.get), scratch.path(`tools/${name}`));
  }
  scratch.env.PATH = scratch.path("tools");
  return scratch;
}

async function succeed(scratch, program, args, options) {
  const { code, stdout, stderr } = await scratch.run(args, { program, ...options });
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** Runs the spawn hook that `setup` registered, with no Node to be found. */
async function assertRoutes(scratch) {
  rmSync(scratch.path("tools/node"));
  const { hooks } = JSON.parse(scratch.read(".claude/settings.json"));
  const [command] = commandsIn(hooks.PreToolUse);
  const reply = await succeed(scratch, "/bin/sh", ["-c", command], {
    stdin: lookUpPayload(scratch),
  });
  assert.equal(JSON.parse(reply).hookSpecificOutput.updatedInput.model, "haiku");
}

Deno.test(
  "npx looks without installing, and sets up hooks that outlive its cache",
  { ignore },
  async () => {
    using scratch = nodeOnly();
    const npx = (...args) =>
      succeed(scratch, scratch.path("tools/npx"), [
        "--yes",
        "--package",
        TARBALL,
        "downshift",
        ...args,
      ]);

    JSON.parse(await npx("replay", "--json"));
    assert.match(
      await npx("setup", "claude-code", "--dry-run"),
      /\.local\/lib\/downshift\/downshift/,
    );
    assert.match(await npx("setup", "claude-code"), /copy itself[^]*Nothing was changed/);
    await npx("setup", "--managed", "out");
    assert.ok(!existsSync(scratch.path(".local")));

    const shown = await npx("setup", "claude-code", "--yes", "--no-plugin");
    assert.equal(shown.match(/create ~.\.claude.settings\.json/g).length, 1);
    assert.doesNotMatch(await npx("doctor"), /shadowed/);
    rmSync(scratch.path(".npm"), { recursive: true });
    await assertRoutes(scratch);
    assert.match(
      await succeed(scratch, scratch.path(".local/bin/downshift"), ["version"]),
      /^downshift/,
    );
  },
);

Deno.test(
  "a global install has the launcher's sandbox, and hooks that outlive it",
  { ignore },
  async () => {
    using scratch = nodeOnly();
    const install = [
      "install",
      "--global",
      "--ignore-scripts",
      "--prefix",
      scratch.path("npm g"),
      TARBALL,
    ];
    await succeed(scratch, scratch.path("tools/npm"), install);
    const program = scratch.path("npm g/bin/downshift");

    const sandbox = await succeed(scratch, program, ["sandbox", "--json"]);
    assert.deepEqual(
      JSON.parse(sandbox),
      JSON.parse((await scratch.run(["sandbox", "--json"])).stdout),
    );
    const env = { DENO_AUDIT_PERMISSIONS: scratch.path("audit") };
    assert.equal((await scratch.run(["stats", "--nonsense"], { program, env })).code, 2);
    assert.ok(!existsSync(scratch.path("audit")));

    await succeed(scratch, program, ["setup", "claude-code", "--yes", "--no-plugin"]);
    assert.match(
      await succeed(scratch, program, ["setup", "claude-code", "--dry-run"]),
      /Already set up/,
    );
    assert.ok(!existsSync(scratch.path(".local/bin")), "a link would hide later versions from npm");
    rmSync(scratch.path("npm g"), { recursive: true });
    await assertRoutes(scratch);
  },
);
