import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { HARNESS_NAMES } from "../../src/core/catalog/catalog.ts";
import { hashId } from "../../src/store/hash_id.ts";
import { ROOT } from "../../src/tasks/run.ts";
import { lookUpPayload } from "../support/hooks.ts";
import { DOWNSHIFT, Scratch } from "../support/scratch.ts";

const FIXTURE = join(ROOT, "tests/fixtures/0.1.0");

/** Wording, and what follows from today's date, classifier or index format, not from what is stored. */
const NOT_STORED = {
  // The groups now hold only the spawns that would move. `stats` checks that none is lost.
  report: ["routed", "control", "needs"],
  all: ["generated_at", "note", "summary", "reason", "reasons"],
  // `impact` no longer quotes source lines, which may hold a secret.
  dci: ["bytes", "text"],
  models: ["models", "covered"],
  quota: ["status", "holds_routing"],
  // A move between models that had no price is now priced.
  // Grok's tokens can now be observed.
  stats: ["norm_routed", "grok"],
  try: ["chances", "weighed"],
};

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());

/** Lays out the home that 0.1.0 left, and gives what 0.1.0 printed for it. */
async function layOut(scratch) {
  delete scratch.env.DOWNSHIFT_CONTROL_SHARE;
  const index = (await hashId(scratch.project)).slice(0, 16);
  const fill = (text) =>
    text.replaceAll("@HOME@", scratch.home).replaceAll("@DOWNSHIFT@", DOWNSHIFT)
      .replaceAll("@INDEX@", index);
  for (const name of filesIn(join(FIXTURE, "home"))) {
    const source = join(FIXTURE, "home", name);
    const bytes = name.endsWith(".gz") ? gunzipSync(readFileSync(source)) : readFileSync(source);
    const path = scratch.path(fill(name).replaceAll("dot-", ".").replace(/\.gz$/, ""));
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const mode = name.endsWith(".sh") ? 0o700 : 0o600;
    writeFileSync(path, fill(bytes.toString("latin1")), { encoding: "latin1", mode });
  }
  return JSON.parse(fill(readFileSync(join(FIXTURE, "outputs.json"), "utf8")));
}

/** Lists each value of an old output that a new one lacks. A new one may have more fields. */
function losses(old, now, { path, ignored }) {
  if (typeof old !== "object" || old === null) {
    const isKept = old === now ||
      // An id of weights has grown longer, and a child with no end is given up on in time.
      (path.endsWith(".id") && now?.startsWith(old)) || (old === "running" && now === "no_end");
    return isKept ? [] : [`${path}: ${old} became ${JSON.stringify(now)}`];
  }
  const keys = [...Object.keys(old), ...Array.isArray(old) ? ["length"] : []];
  return keys.filter((key) => !ignored.includes(key))
    .flatMap((key) => losses(old[key], now?.[key], { path: `${path}.${key}`, ignored }));
}

async function succeed(scratch, args) {
  const { code, stdout, stderr } = await scratch.run(args);
  assert.equal(code, 0, `${args.join(" ")}: ${stdout}${stderr}`);
  return stdout;
}

async function assertWhole(scratch, outputs) {
  const lost = [];
  for (const { args, output } of outputs) {
    const ignored = [...NOT_STORED.all, ...NOT_STORED[args[0]] ?? []];
    const now = JSON.parse(await succeed(scratch, args));
    lost.push(...losses(output, now, { path: args.join(" "), ignored }));
  }
  assert.deepEqual(lost, []);
}

/** Checks that the harnesses' folders hold the user's own files, and nothing that names us. */
function assertOnlyForeign(scratch) {
  const foreign = JSON.parse(readFileSync(join(FIXTURE, "foreign.json"), "utf8"));
  for (const [name, text] of Object.entries(foreign)) {
    const parse = name.endsWith(".json") ? JSON.parse : String;
    assert.deepEqual(parse(scratch.read(name)), parse(text), name);
  }
  const others = filesIn(scratch.home)
    .filter((name) => !(name in foreign) && !/^(\.downshift|\.cache|project)\//.test(name));
  assert.deepEqual(others, [".codex/models_cache.json"]);
}

const claudeSettings = (scratch) => JSON.parse(scratch.read(".claude/settings.json"));

Deno.test("what 0.1.0 stored is whole before and after setup runs again, and --undo then removes ours", async () => {
  using scratch = new Scratch();
  const outputs = await layOut(scratch);
  const { statusLine } = claudeSettings(scratch);
  await assertWhole(scratch, outputs);

  await succeed(scratch, ["setup", ...HARNESS_NAMES, "--yes"]);
  await assertWhole(scratch, outputs);
  assert.deepEqual(claudeSettings(scratch).statusLine, statusLine);
  const settings = scratch.read(".claude/settings.json");
  for (const hook of ["audit-shell", "context hook claude-code", "dci hook claude-code"]) {
    assert.equal(settings.split(hook).length - 1, 1, hook);
  }

  await succeed(scratch, ["setup", "--undo", "--yes"]);
  assertOnlyForeign(scratch);
});

Deno.test("after an upgrade, the status asks for setup, and calls only real harm a failure", async () => {
  using scratch = new Scratch();
  await layOut(scratch);
  const failures = async () =>
    JSON.parse((await scratch.run(["doctor", "--json"])).stdout).checks
      .filter(({ status }) => status === "fail").map(({ message }) => message).join("\n");
  assert.doesNotMatch(await failures(), /\.claude|\.cursor|opencode/);
  scratch.write(".claude/skills/downshift/hooks/register.js", "// edited");
  assert.match(await failures(), /register\.js is not as/);
  const { hooks: { PreToolUse: _, ...hooks }, ...others } = claudeSettings(scratch);
  scratch.write(".claude/settings.json", { ...others, hooks });
  assert.match(await failures(), /settings\.json lacks some of our entries/);

  await succeed(scratch, ["setup", "--undo", "--yes"]);
  await layOut(scratch);
  await succeed(scratch, ["setup", "--undo", "--yes", "grok", "codex"]);
  assert.match(
    await succeed(scratch, []),
    /step is left, in Claude Code[^]*0\.1\.0[^]*downshift setup/,
  );
  await succeed(scratch, ["setup", "--yes", ...HARNESS_NAMES]);
  assert.doesNotMatch((await scratch.run(["doctor"])).stdout, /set up by version/);
});

Deno.test("a wrapper of 0.1.0's that the user edited is kept as a copy", async () => {
  using scratch = new Scratch();
  await layOut(scratch);
  const edited = `${scratch.read(".cursor/downshift-hook.sh")}echo mine >&2\n`;
  scratch.write(".cursor/downshift-hook.sh", edited);
  await succeed(scratch, ["setup", "--yes"]);
  const copies = filesIn(scratch.home).filter((name) => name.includes(".edited"));
  assert.deepEqual(copies.map((name) => scratch.read(name)), [edited]);
});

Deno.test("--undo removes what 0.1.0 installed, with no setup between", async () => {
  using scratch = new Scratch();
  await layOut(scratch);
  await succeed(scratch, ["setup", "--undo", "--yes"]);
  assertOnlyForeign(scratch);
});

Deno.test("the hooks that 0.1.0 registered route and search with the new build", async () => {
  using scratch = new Scratch();
  await layOut(scratch);
  async function runHook(event, stdin) {
    const { command } = claudeSettings(scratch).hooks[event].at(-1).hooks[0];
    return (await scratch.run(["-c", command], { program: "sh", stdin })).stdout;
  }
  assert.match(await runHook("PreToolUse", lookUpPayload(scratch)), /"model":"haiku"/);
  const prompt = "Why does addTax in cartTotal round wrongly?";
  assert.match(await runHook("UserPromptSubmit", { prompt, cwd: scratch.project }), /src\/tax\.ts/);
});

Deno.test("word-level weights from 0.1.0 are neither used nor activated, and doctor says what to run", async () => {
  using scratch = new Scratch();
  await layOut(scratch);
  assert.match((await scratch.run(["train", "--activate"])).stderr, /0\.1\.0 trained it/);
  scratch.write(".downshift/weights.json", scratch.read(".downshift/shadow-weights.json"));
  const { stdout } = await scratch.run(["doctor"]);
  assert.match(stdout, /are not used\s+Fix: .*downshift train FILE/);
  await scratch.run(["claude-code"], { stdin: lookUpPayload(scratch) });
  const { tier, tuned, shadow } = scratch.events().at(-1);
  assert.deepEqual([tier, tuned, shadow], ["small", undefined, undefined]);
});
