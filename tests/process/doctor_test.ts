import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { LOGS, STATE_FILES } from "../../src/commands/doctor/check_state_files.ts";
import { DOWNSHIFT, Scratch } from "../support/scratch.ts";

const SETTINGS = ".claude/settings.json";
const posixOnly = { ignore: Deno.build.os === "windows" };

async function installed(harness = "claude-code") {
  const scratch = new Scratch();
  await scratch.run(["setup", harness, "--yes"]);
  mkdirSync(scratch.stateDirectory, { recursive: true });
  return scratch;
}

/** Runs `doctor`, and gives the text of its findings by status. */
async function doctor(scratch, options) {
  const { code, stdout } = await scratch.run(["doctor", "--json"], options);
  const { ok, checks } = JSON.parse(stdout);
  assert.equal(code, ok ? 0 : 1);
  const text = { ok: "", note: "", warn: "", fail: "" };
  for (const { status, message, fix } of checks) {
    if (status === "fail") assert.ok(fix, message);
    text[status] += `${message} ${fix ?? ""}\n`;
  }
  assert.equal(ok, text.fail === "");
  return text;
}

Deno.test("doctor fails before setup, passes after it, and stores nothing", async () => {
  using scratch = new Scratch();
  assert.match((await doctor(scratch)).fail, /no coding agent is set up/);
  await scratch.run(["setup", "claude-code", "--yes"]);
  const { ok, note, fail } = await doctor(scratch);
  assert.equal(fail, "");
  assert.match(ok, /moves a sample look-up: .* → haiku/);
  assert.match(note, /\.downshift does not exist.*deleted/);
  assert.throws(() => Deno.statSync(scratch.stateDirectory), Deno.errors.NotFound);
  assert.match((await scratch.run(["doctor"])).stdout, /^ok +claude-code[^]*No check failed/m);
});

Deno.test("doctor notices a moved executable and a stale plugin", posixOnly, async () => {
  using scratch = await installed();
  for (const file of [SETTINGS, ".claude/.downshift-setup"]) {
    scratch.write(file, scratch.read(file).replaceAll(DOWNSHIFT, scratch.path("gone/downshift")));
  }
  scratch.write(".claude/skills/downshift/hooks/register.js", "// an older version");
  const { fail } = await doctor(scratch);
  assert.match(fail, /gone\/downshift, which is missing or has moved/);
  assert.match(fail, /register\.js is not as this version/);
  await scratch.run(["setup", "--yes"]);
  assert.equal((await doctor(scratch)).fail, "");
});

Deno.test("doctor notices a deleted hook, and names both places of a doubled one", async () => {
  using scratch = await installed();
  const { hooks: { SubagentStop: _, ...hooks } } = JSON.parse(scratch.read(SETTINGS));
  scratch.write(SETTINGS, { hooks });
  const copy = { matcher: "Task", hooks: [{ type: "command", command: "downshift claude-code" }] };
  scratch.write(`project/${SETTINGS}`, { hooks: { PreToolUse: [copy] } });
  const { fail } = await doctor(scratch);
  assert.match(fail, /settings\.json lacks some of our entries/);
  assert.match(
    fail,
    /PreToolUse hook is registered twice: \S+settings\.json:1 and \S+project\S+:1/,
  );
});

Deno.test("doctor says that Codex's hooks await the user's trust", async () => {
  using scratch = await installed("codex");
  assert.match((await doctor(scratch)).fail, /trust/);
});

Deno.test("doctor names each corrupt state file, a bad policy and a bad variable", async () => {
  using scratch = await installed();
  const names = STATE_FILES.filter(({ read }) => read).map(({ name }) => name);
  for (const name of names) scratch.write(`.downshift/${name}`, '{"cut off');
  scratch.write("project/.downshift/policy.json", { version: 1, min_tier: "huge" });
  const { fail } = await doctor(scratch, { env: { DOWNSHIFT_PROFILE: "bold" } });
  for (const name of names) assert.ok(fail.includes(`${name} is not valid`), name);
  assert.match(fail, /policy\.json is not valid: "min_tier"/);
  assert.match(fail, /DOWNSHIFT_PROFILE="bold" is ignored.*cautious/);
});

Deno.test("doctor names a FIFO or a link in place of any state file", posixOnly, async () => {
  const names = [
    ...STATE_FILES.map(({ name }) => name),
    ...LOGS,
    "cursor-native.json",
    "paused/0a1b",
  ];
  const kinds = {
    "is not a regular file but a FIFO": (path) => execFileSync("mkfifo", [path]),
    "is a symbolic link": (path) => symlinkSync(DOWNSHIFT, path),
  };
  using scratch = await installed();
  for (const [problem, make] of Object.entries(kinds)) {
    rmSync(scratch.stateDirectory, { recursive: true });
    mkdirSync(scratch.path(".downshift/paused"), { recursive: true });
    for (const name of names) make(scratch.path(`.downshift/${name}`));
    const { fail } = await doctor(scratch);
    for (const name of names) assert.ok(fail.includes(`${name} ${problem}`), `${name}: ${fail}`);
  }
});

Deno.test("doctor names a held lock, and a file in place of the state directory", async () => {
  using scratch = await installed();
  using lock = Deno.openSync(scratch.write(".downshift/events.jsonl.lock", ""), { write: true });
  lock.lockSync(true);
  assert.match((await doctor(scratch)).fail, /another process holds the lock/);
  const env = { DOWNSHIFT_STATE_DIR: scratch.write("file", "") };
  assert.match((await doctor(scratch, { env })).fail, /file is not a folder/);
});

Deno.test("doctor fails an outside log that a hook could not make, and makes none", async () => {
  using scratch = await installed();
  const env = { DOWNSHIFT_EVENT_LOG: scratch.path("logs/events.jsonl") };
  assert.match((await doctor(scratch, { env })).fail, /events\.jsonl cannot be written/);
  mkdirSync(scratch.path("logs"));
  assert.equal((await doctor(scratch, { env })).fail, "");
  assert.deepEqual([...Deno.readDirSync(scratch.path("logs"))], []);
});

Deno.test("doctor says from the log why nothing is being routed", async () => {
  using scratch = await installed();
  const records = [
    ...Array(5).fill({ outcome: "allow", state: "held", reason_codes: ["HELD_SAFETY_REVIEW"] }),
    { outcome: "allow", state: "observed", reason_codes: [] },
    ...Array(3).fill({ outcome: "error", error_code: "INVALID_EVENT" }),
  ].map((record, n) => {
    const timestamp = new Date(Date.now() - 60_000 + n).toISOString();
    return JSON.stringify({ ...record, timestamp, harness: "claude-code", correlation_id: `${n}` });
  });
  scratch.write(".downshift/events.jsonl", `${records.join("\n")}\n`);
  const { note, warn, fail } = await doctor(scratch);
  assert.match(note, /0 of 6 recent spawns were moved/);
  assert.match(warn, /5 of 6 were held: .*safety review.*setup claude-code --plugin/);
  assert.match(fail, /shape that this version does not know: 3/);
});

Deno.test("a list under a name that is no harness's is named, and a remark beside it does no harm", async () => {
  using scratch = await installed();
  scratch.write(".downshift/session-models.json", { _comment: "mine", claude: ["sonnet"] });
  const { warn, fail } = await doctor(scratch);
  assert.match(warn, /the list "claude" .* is ignored/);
  assert.equal(fail, "");
});

Deno.test("doctor sees what Claude Code's settings do to the hooks, the project's too", async () => {
  using scratch = await installed();
  scratch.write("project/.claude/settings.json", { env: { DOWNSHIFT_NO_ROUTE: "1" } });
  assert.match((await doctor(scratch)).warn, /routing is off.*"env" in Claude Code's settings/);
  const env = {
    ANTHROPIC_DEFAULT_HAIKU_MODEL: "glm-5-air",
    ANTHROPIC_DEFAULT_SONNET_MODEL: "glm-5",
  };
  scratch.write("project/.claude/settings.json", { env });
  assert.match((await doctor(scratch)).warn, /holds a sample look-up/);
  scratch.write("project/.claude/settings.local.json", { disableAllHooks: true });
  assert.match((await doctor(scratch)).fail, /disableAllHooks from \S+settings\.local\.json/);
});
