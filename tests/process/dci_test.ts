import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { isSearchEnabledAnywhere } from "../../src/search/store.ts";
import { SHOP, writeProject } from "../support/project_files.ts";
import { Scratch } from "../support/scratch.ts";

async function dci(scratch, ...args) {
  const { code, stdout, stderr } = await scratch.run(["dci", ...args]);
  assert.equal(code, 0, stderr);
  return stdout;
}

Deno.test("enable indexes the repository from any of its folders, and disable leaves no trace", async () => {
  using scratch = new Scratch();
  const root = writeProject(scratch, { ...SHOP, ".git/HEAD": "" });
  const { stdout } = await scratch.run(["dci", "enable", "Observe", "--budget=900"], {
    cwd: `${root}/src`,
  });
  assert.match(stdout, /Indexed 5 files[^]*downshift setup/);
  const { mode, budget, index } = JSON.parse(await dci(scratch, "status", "--json"));
  assert.deepEqual([mode, budget, index.files], ["observe", 900, 5]);
  assert.ok(isSearchEnabledAnywhere(scratch.state));

  await dci(scratch, "disable");
  assert.ok(!existsSync(`${root}/.downshift`) && !isSearchEnabledAnywhere(scratch.state));
  assert.doesNotMatch(scratch.storedText(), /retry/);
  assert.match(await dci(scratch, "status"), /disabled/);
});

Deno.test("disable --all deletes other projects' indexes, and keeps the project's policy", async () => {
  using scratch = new Scratch();
  writeProject(scratch, { ".downshift/dci.json": {}, ".downshift/policy.json": "kept" });
  scratch.write(".downshift/dci/0123/folders", "");
  await dci(scratch, "disable", "--all");
  assert.ok(!isSearchEnabledAnywhere(scratch.state));
  assert.equal(scratch.read("project/.downshift/policy.json"), "kept");
});

Deno.test("inspect, impact and benchmark work before enabling, and keep no index", async () => {
  using scratch = new Scratch();
  writeProject(scratch, SHOP);
  assert.match(
    await dci(scratch, "inspect", "fix retryDelay"),
    /src\/retry.ts +retrydelay \(symbol\)[^]*<downshift/,
  );
  assert.match(await dci(scratch, "inspect", "thanks"), /Abstained \(chatter\)/);
  assert.match(
    await dci(scratch, "impact", "api.retryDelay()"),
    /Callers of retryDelay: 2\n +src\/client.ts:2 +in fetchOrder/,
  );
  assert.match(await dci(scratch, "benchmark"), /5 files[^]*p95 \d+ ms/);
  assert.ok(!isSearchEnabledAnywhere(scratch.state));
});

Deno.test("doctor fails on a bad config, and enable replaces it", async () => {
  using scratch = new Scratch();
  writeProject(scratch, { ...SHOP, ".downshift/dci.json": { mode: "loud" } });
  const { code, stdout } = await scratch.run(["dci", "doctor"]);
  assert.equal(code, 1);
  assert.match(stdout, /fail .*"mode" must be active or observe/);
  await dci(scratch, "enable");
  assert.match(
    await dci(scratch, "doctor"),
    /ok +Index: 5 files\nwarn +No prompt has reached the hook/,
  );
});

Deno.test("enable refuses the home directory, and a config folder that is a link", async () => {
  using scratch = new Scratch();
  assert.match(
    (await scratch.run(["dci", "enable"], { cwd: scratch.home })).stderr,
    /is not a project/,
  );
  Deno.mkdirSync(scratch.path("elsewhere"));
  Deno.symlinkSync(scratch.path("elsewhere"), `${scratch.project}/.downshift`);
  assert.match((await scratch.run(["dci", "enable"])).stderr, /symbolic link/);
  assert.ok(!existsSync(scratch.path("elsewhere/dci.json")));
});

Deno.test("a mistake in the call exits with 2 and names it", async () => {
  using scratch = new Scratch();
  for (
    const [args, message] of [
      [["enabel"], /Unknown subcommand "enabel"/],
      [["enable", "--budget=9"], /from 400 to 3500/],
      [["status", "--all"], /does not take --all/],
      [["inspect"], /Missing prompt/],
      [["impact", "a b"], /not the name of a symbol/],
    ]
  ) {
    const { code, stderr } = await scratch.run(["dci", ...args]);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});

Deno.test("a miscased key in the project's file is named, not ignored", async () => {
  using scratch = new Scratch();
  scratch.write("project/.downshift/dci.json", { Mode: "observe" });
  const { code, stdout } = await scratch.run(["dci", "doctor"]);
  assert.equal(code, 1);
  assert.match(stdout, /unknown field "Mode"/);
});
