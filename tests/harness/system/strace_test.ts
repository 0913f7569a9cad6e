import assert from "node:assert/strict";
import { join } from "node:path";
import { HARNESSES } from "../../../adapters/mod.ts";
import { writeLauncher } from "../../../src/tasks/launcher.ts";
import { ROOT } from "../../../src/tasks/run.ts";
import { offerModels } from "../../support/hooks.ts";
import { DOWNSHIFT, Scratch } from "../../support/scratch.ts";
import { LOOK_UP } from "../../support/tasks.ts";

const CALLS = "open,openat,openat2,creat,socket,connect,bind,listen,execve,fork,vfork,clone,clone3";

/** What each command hook may open, relative to the home, besides a project's policy. */
const GATHERED = {
  "claude-code":
    /(^|\/)\.claude\/(settings(\.local)?\.json|(agents|skills)(\/|$))|^\/etc\/claude-code\//,
  "codex": /(^|\/)(\.|etc\/)codex($|\/(config\.toml|models_cache\.json|agents(\/|$)))/,
  "grok": /(^|\/)(\.|etc\/)grok\/|(^|\/)\.claude\/(settings\.json|agents)/,
  "copilot": /(^|\/)\.(copilot|github|claude)\//,
};

function furnishedHome(env) {
  const scratch = new Scratch(env);
  offerModels(scratch);
  scratch.write("project/.downshift/policy.json", { version: 1 });
  scratch.write("project/.claude/settings.json", {});
  scratch.write("project/src/tax.ts", "export function addTax() {}\n");
  scratch.write(".claude/agents/other.md", "---\nname: other\n---\n");
  scratch.write(".codex/config.toml", "");
  return scratch;
}

async function trace(scratch, { program = DOWNSHIFT, args, stdin }) {
  const file = scratch.path("trace");
  const { code, stderr } = await scratch.run([
    "-f",
    "-s",
    "4096",
    "-o",
    file,
    "-e",
    `trace=${CALLS}`,
    program,
    ...args,
  ], { program: "strace", stdin });
  assert.ok(code === 0 || args[0] === "kirocrew", stderr);
  const calls = scratch.read("trace").split("\n").map((line) => line.replace(/^\d+ +/, ""));
  const named = (pattern) => calls.filter((call) => pattern.test(call));
  return {
    sockets: named(/^(socket|connect|bind|listen)\(/),
    children: named(/^(v?fork|clone3?)\(/).filter((call) => !call.includes("CLONE_THREAD")),
    programs: named(/^execve\(/).length,
    opened: named(/^(open|creat)\w*\(/).map((call) => /"([^"]*)"/.exec(call)[1]),
  };
}

/** Runs a role, checks its sockets and processes, and lists the files that it opened beyond the state directory. */
async function openedBy(scratch, args, payload) {
  const stdin = `${JSON.stringify(payload)}\n`;
  const empty = writeLauncher(scratch.home, { script: scratch.write("empty.js", "") });
  const runtime = await trace(scratch, { program: empty, args, stdin });
  const { sockets, children, programs, opened } = await trace(scratch, { args, stdin });
  // The launcher's shell becomes `env`, which becomes the runtime.
  assert.deepEqual({ sockets, children, programs }, { sockets: [], children: [], programs: 3 });
  const runtimeOwn = [
    join(ROOT, "dist"),
    scratch.path(".cache/deno"),
    "/proc/",
    "/sys/",
    "/dev/urandom",
    "/etc/localtime",
  ];
  return [...new Set(opened)]
    .filter((path) => !runtime.opened.includes(path))
    .filter((path) =>
      ![scratch.stateDirectory, ...runtimeOwn].some((prefix) => path.startsWith(prefix))
    )
    .map((path) => path.replace(`${scratch.home}/`, ""));
}

async function sample(loadWire, { project }) {
  const { wire } = await loadWire();
  return wire.sample({
    ...LOOK_UP,
    model: wire.capabilities.frontierModel,
    cwd: project,
    sessionId: "s",
    callId: "c",
  });
}

for (const { capabilities: { harness }, wire: loadWire } of HARNESSES) {
  Deno.test(`the ${harness} hook opens only the policy and its adapter's files`, async () => {
    using scratch = furnishedHome();
    const opened = await openedBy(scratch, [harness], await sample(loadWire, scratch));
    assert.deepEqual(opened.filter((path) => !GATHERED[harness]?.test(path)), [
      "project/.downshift/policy.json",
    ]);
    assert.ok(scratch.events()[0].verdict);
  });

  Deno.test(`the ${harness} hook opens nothing beyond the state directory in strict mode`, async () => {
    using scratch = furnishedHome({ DOWNSHIFT_SANDBOX: "strict" });
    assert.deepEqual(await openedBy(scratch, [harness], await sample(loadWire, scratch)), []);
    assert.ok(scratch.events()[0].verdict);
  });
}

for (
  const { capabilities: { harness }, residentWire: loadWire } of HARNESSES.filter((one) =>
    one.residentWire
  )
) {
  Deno.test(`the ${harness} resident opens nothing beyond the state directory`, async () => {
    using scratch = furnishedHome();
    assert.deepEqual(
      await openedBy(scratch, ["resident", harness], await sample(loadWire, scratch)),
      [],
    );
    assert.equal(scratch.events("rewrite_emitted").length, 1);
  });
}

Deno.test("the compaction hook opens nothing beyond the state directory", async () => {
  using scratch = furnishedHome();
  await scratch.run(["context", "enable", "safe"]);
  const tool_response = { stdout: "ok  \texample/a\t0.1s\n".repeat(99), stderr: "" };
  const payload = {
    hook_event_name: "PostToolUse",
    tool_name: "Bash",
    tool_input: { command: "go test ./..." },
    tool_response,
  };
  assert.deepEqual(await openedBy(scratch, ["context", "hook", "claude-code"], payload), []);
});

Deno.test("the code search hook opens only the project and its rules", async () => {
  using scratch = furnishedHome();
  await scratch.run(["dci", "enable"]);
  scratch.write("project/src/new.ts", "export function removeTax() {}\n");
  const opened = await openedBy(scratch, ["dci", "hook", "codex"], {
    prompt: "Where is addTax defined?",
    cwd: scratch.project,
  });
  assert.ok(opened.includes("project/src/new.ts"));
  const expected = /^project(\/|$)|^\.codex(\/config\.toml)?$|^\/etc\/codex/;
  assert.deepEqual(opened.filter((path) => !expected.test(path)), []);
});
