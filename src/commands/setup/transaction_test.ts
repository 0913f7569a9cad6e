import assert from "node:assert/strict";
import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Scratch } from "../../../tests/support/scratch.ts";
import { isChange, planInstall, planUndo } from "./plan.ts";
import { Site } from "./site.ts";
import { applyPlan } from "./transaction.ts";

const SETTINGS = ".config/agent/settings.json";
const PLUGIN = ".config/agent/plugins/downshift/plugin.js";
const ORIGINAL = '{\n    "key": "secret",\n    "hooks": [ ]\n}';
const posixOnly = { ignore: Deno.build.os === "windows" };

const installer = {
  commands: [],
  folders: ({ home }) => [join(home, ".config/agent")],
  files: ({ home, executable, plugin }) => [
    {
      kind: "json",
      path: join(home, SETTINGS),
      allowsComments: false,
      entries: [{
        at: ["hooks"],
        items: [{ command: executable }],
        isOurs: (line) => /downshift/.test(line),
      }],
    },
    ...plugin ? [{ kind: "owned", path: join(home, PLUGIN), content: executable }] : [],
  ],
};

const site = (scratch, executable = "/bin/downshift") =>
  new Site("codex", { env: scratch.getEnv, executable }, { installer });
const setUp = (scratch, choices) => applyPlan(planInstall(site(scratch), choices));
const undo = (scratch) => applyPlan(planUndo(site(scratch)));
const tree = (scratch) => readdirSync(scratch.home, { recursive: true }).sort();
const mode = (path) => statSync(path).mode & 0o777;

Deno.test("undo removes every file and folder that setup alone made", () => {
  using scratch = new Scratch();
  setUp(scratch);
  applyPlan(planInstall(site(scratch, "/moved/downshift")));
  assert.equal(scratch.read(PLUGIN), "/moved/downshift");
  undo(scratch);
  assert.deepEqual(tree(scratch), ["project"]);
});

Deno.test("undo leaves a file and a folder that the user has since put to use", () => {
  using scratch = new Scratch();
  setUp(scratch);
  scratch.write(SETTINGS, { hooks: [{ command: "/bin/downshift" }], theme: "dark" });
  scratch.write(".config/agent/plugins/mine.js", "");
  undo(scratch);
  assert.equal(scratch.read(SETTINGS), '{"theme":"dark"}');
  assert.deepEqual(readdirSync(scratch.path(".config/agent/plugins")), ["mine.js"]);
});

Deno.test("undo gives back the original bytes, also after an upgrade", () => {
  for (const original of [ORIGINAL, "", "{}", "\uFEFF{ }\r\n"]) {
    using scratch = new Scratch();
    scratch.write(SETTINGS, original);
    const before = tree(scratch);
    setUp(scratch);
    applyPlan(planInstall(site(scratch, "/moved/downshift")));
    undo(scratch);
    assert.equal(scratch.read(SETTINGS), original);
    assert.deepEqual(tree(scratch), before);
  }
});

Deno.test("a second setup changes nothing", () => {
  using scratch = new Scratch();
  setUp(scratch, { plugin: false });
  assert.deepEqual(planInstall(site(scratch)).steps.filter(isChange), []);
});

Deno.test("turning the plugin off removes it", () => {
  using scratch = new Scratch();
  setUp(scratch);
  setUp(scratch, { plugin: false });
  assert.equal(existsSync(scratch.path(".config/agent/plugins")), false);
});

Deno.test("a file that only an older version wrote is removed", () => {
  using scratch = new Scratch();
  setUp(scratch);
  const newer = { ...installer, files: (context) => installer.files(context).slice(0, 1) };
  const machine = { env: scratch.getEnv, executable: "/bin/downshift" };
  applyPlan(planInstall(new Site("codex", machine, { installer: newer })));
  assert.equal(existsSync(scratch.path(PLUGIN)), false);
});

Deno.test("a file keeps its mode, and its backup is private", posixOnly, () => {
  using scratch = new Scratch();
  const path = scratch.write(SETTINGS, ORIGINAL);
  chmodSync(path, 0o666);
  setUp(scratch);
  assert.equal(mode(path), 0o666);
  assert.equal(mode(`${path}.downshift-backup`), 0o600);
  assert.equal(scratch.read(`${SETTINGS}.downshift-backup`), ORIGINAL);
});

Deno.test("a linked file stays a link, and no backup lands beside its target", posixOnly, () => {
  using scratch = new Scratch();
  scratch.write(".config/agent/other", "");
  symlinkSync(scratch.write("dotfiles/settings.json", ORIGINAL), scratch.path(SETTINGS));
  setUp(scratch);
  assert.ok(lstatSync(scratch.path(SETTINGS)).isSymbolicLink());
  assert.match(scratch.read("dotfiles/settings.json"), /downshift/);
  assert.deepEqual(readdirSync(scratch.path("dotfiles")), ["settings.json"]);
});

Deno.test("a file edited between the diff and the answer is not overwritten", () => {
  using scratch = new Scratch();
  scratch.write(SETTINGS, ORIGINAL);
  const plan = planInstall(site(scratch));
  scratch.write(SETTINGS, '{"new": 1}');
  assert.throws(() => applyPlan(plan), /changed meanwhile/);
  assert.equal(scratch.read(SETTINGS), '{"new": 1}');
});

Deno.test("a file that is not UTF-8 is refused, since rewriting would damage it", () => {
  using scratch = new Scratch();
  Deno.writeFileSync(scratch.write(SETTINGS, ""), Uint8Array.of(0x7b, 0x22, 0xe9, 0x22, 0x7d));
  assert.throws(() => planInstall(site(scratch)), /is not UTF-8/);
});

/** Runs `work`, and stops it for good just before its nth change to the disk. */
function interrupt(work, n) {
  const names = ["openSync", "renameSync", "chmodSync", "mkdirSync", "removeSync"];
  const real = Object.fromEntries(names.map((name) => [name, Deno[name]]));
  let calls = 0;
  for (const name of names) {
    Deno[name] = (...args) => ++calls > n ? assert.fail("interrupted") : real[name](...args);
  }
  try {
    work();
    return false;
  } catch (error) {
    assert.match(error.message, /interrupted/);
    return true;
  } finally {
    Object.assign(Deno, real);
  }
}

Deno.test("stopped at any step, setup leaves the old settings or the new, and can be undone", () => {
  const seen = new Set();
  for (let n = 0, wasStopped = true; wasStopped; n++) {
    using scratch = new Scratch();
    scratch.write(SETTINGS, ORIGINAL);
    const plan = planInstall(site(scratch));
    wasStopped = interrupt(() => applyPlan(plan), n);
    seen.add(scratch.read(SETTINGS));
    undo(scratch);
    assert.deepEqual(readdirSync(scratch.path(".config/agent")), ["settings.json"]);
    assert.equal(scratch.read(SETTINGS), ORIGINAL);
  }
  assert.deepEqual([...seen].map((text) => JSON.parse(text).hooks), [[], [{
    command: "/bin/downshift",
  }]]);
});
