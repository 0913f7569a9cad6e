import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { downshiftProcess } from "../../adapters/opencode/plugin/main.ts";
import { ResidentClient } from "../../adapters/shared/resident_client.ts";
import { FEATURE_LAYOUT } from "../../src/core/advisors/corrections.ts";
import { parseTeamWeights } from "../../src/store/learned/weights_file.ts";
import { jsonLines, MINUTE, moved } from "../support/events.ts";
import { routeLookUp } from "../support/hooks.ts";
import { DOWNSHIFT, Scratch } from "../support/scratch.ts";

const LOG = ".downshift/events.jsonl";

Deno.test("rotation prunes only the names that it gives, and the rest are still read", async () => {
  using scratch = new Scratch({ DOWNSHIFT_LOG_MAX_MB: "0.0001", DOWNSHIFT_LOG_MAX_BACKUPS: "1" });
  const theirs = ["2026-06-01", "1", "20260601", "20260601T000000Z"];
  for (const ending of theirs) scratch.write(`${LOG}.${ending}`, jsonLines([moved(ending)]));
  for (let count = 0; count < 4; count++) await routeLookUp(scratch);
  assert.deepEqual(theirs.filter((ending) => !existsSync(scratch.path(`${LOG}.${ending}`))), []);
  const { stdout } = await scratch.run(["session", "--session", "5e55104a"]);
  assert.match(stdout, /4 subagents/);
  const rotated = readdirSync(scratch.stateDirectory).filter((name) => /jsonl\.\d/.test(name));
  assert.equal(rotated.length, theirs.length + 1);
});

Deno.test("no variable of the runtime's reaches it", async () => {
  using scratch = new Scratch();
  const marker = scratch.path("ran");
  const script = scratch.write(
    "x.cjs",
    `require("fs").writeFileSync(${JSON.stringify(marker)}, "")`,
  );
  const base = { ...scratch.env };
  for (
    const variables of [
      { NODE_OPTIONS: `--require ${script}` },
      { NODE_OPTIONS: "--require missing" },
      { NODE_CHANNEL_FD: "none" },
      { DENO_V8_FLAGS: "--help" },
      { DENO_AUDIT_PERMISSIONS: marker },
      { DENO_COVERAGE_DIR: marker },
      { DENO_DIR: marker },
    ]
  ) {
    scratch.env = { ...base, ...variables };
    assert.equal(await routeLookUp(scratch), "haiku", JSON.stringify(variables));
    assert.ok(!existsSync(marker), JSON.stringify(variables));
  }
});

const LINKS = {
  "the home"(scratch) {
    mkdirSync(scratch.path("real"));
    symlinkSync(scratch.path("real"), scratch.env.HOME = scratch.path("link"));
  },
  "the state directory"(scratch) {
    mkdirSync(scratch.path("real"));
    symlinkSync("real", scratch.stateDirectory);
  },
  "the folder of a moved log"(scratch) {
    mkdirSync(scratch.path("real"));
    symlinkSync("real", scratch.path("link"));
    scratch.env.DOWNSHIFT_EVENT_LOG = scratch.path("link/log.jsonl");
  },
};

for (const [what, link] of Object.entries(LINKS)) {
  Deno.test(`the hook and the commands work where ${what} is a link`, async () => {
    using scratch = new Scratch();
    link(scratch);
    scratch.write("project/.git/HEAD", "");
    scratch.write("project/tax.ts", "export function addTax() {}\n");
    assert.equal(await routeLookUp(scratch), "haiku");
    for (
      const command of [
        "setup claude-code codex --yes",
        "config set quiet on",
        "session",
        "session --pause",
        "session --resume",
        "watch --once",
        "dsmon --once",
        "feedback",
        "stats",
        "report",
        "shadow-report",
        "context enable",
        "context status",
        "dci enable",
        "dci status",
        "sandbox",
        "doctor",
        "setup --undo --yes",
      ]
    ) {
      const { code, stdout, stderr } = await scratch.run(command.split(" "));
      assert.doesNotMatch(stdout + stderr, /Requires \w+ access/, command);
      // Codex's hooks are not trusted yet, which `doctor` may count as a failure.
      assert.ok(code === 0 || command === "doctor", `${command}: ${stderr}`);
    }
  });
}

Deno.test("the hook, doctor and config agree on the sandbox's mode, and a slip means strict", async () => {
  for (
    const [value, mode] of [["strict ", "strict"], ["stirct", "strict"], [" Gather\r", "gather"]]
  ) {
    using scratch = new Scratch({ DOWNSHIFT_SANDBOX: value });
    assert.equal(await routeLookUp(scratch), mode === "strict" ? undefined : "haiku");
    assert.equal(JSON.parse((await scratch.run(["config", "--json"])).stdout).sandbox.value, mode);
    const { stdout } = await scratch.run(["doctor"]);
    assert.equal(stdout.includes("DOWNSHIFT_SANDBOX is strict"), mode === "strict");
    assert.equal(stdout.includes("is not understood"), value === "stirct");
  }
});

Deno.test("weights that differ in any one character have different ids", () => {
  const file = (note) =>
    JSON.stringify({
      feature_layout: FEATURE_LAYOUT,
      trained_at: note,
      held_back: 0,
      corrections: [],
    });
  const ids = Array.from({ length: 2000 }, (_, at) => {
    const note = "1".padStart(at + 1, "0").padEnd(2000, "0");
    return parseTeamWeights(file(note), "weights.json").id;
  });
  assert.equal(new Set(ids).size, ids.length);
});

Deno.test("a record from a clock that ran ahead does not make its run the live one", async () => {
  using scratch = new Scratch();
  const [live, other] = ["a", "b"].map((digit) => digit.repeat(64));
  const at = (minutes, session_id) =>
    moved(`${minutes}`, { at: Date.now() + minutes * MINUTE, session_id });
  for (
    const records of [
      [at(9000, other), at(-5, live)],
      [at(-5, live), at(9000, other)],
      // The wrong time has since passed.
      [at(-2, other), at(-5, live)],
    ]
  ) {
    scratch.write(LOG, jsonLines(records));
    assert.equal(
      JSON.parse((await scratch.run(["session", "--pause", "--json"])).stdout).session,
      live,
    );
    assert.match((await scratch.run(["watch", "--once"])).stdout, /aaaaaaaa/);
  }
});

Deno.test("a call that fails open for want of the lock still logs its code", async () => {
  using scratch = new Scratch();
  using lock = Deno.openSync(scratch.write(`${LOG}.lock`, ""));
  lock.lockSync(true);
  const models = await Promise.all([1, 2, 3].map(() => routeLookUp(scratch)));
  assert.deepEqual(models, [undefined, undefined, undefined]);
  assert.deepEqual(
    scratch.events().map(({ error_code }) => error_code),
    Array(3).fill("DEADLINE_EXCEEDED"),
  );
});

Deno.test("a request that a plugin's process never answered is logged by the next process", async () => {
  using scratch = new Scratch();
  const connect = downshiftProcess([`HOME=${scratch.home}`, DOWNSHIFT, "resident", "opencode"], {
    executable: "/usr/bin/env",
    variables: [],
    cwd: scratch.project,
  });
  const dying = ({ onEnd }) => ({ write: onEnd, stop() {} });
  const connections = [dying, dying, connect];
  const client = new ResidentClient((events) => connections.shift()(events), {
    deadlineMs: 30_000,
  });
  for (let count = 0; count < 4; count++) await client.ask({ v: 1, kind: "shell" });
  await client.close();
  const codes = scratch.events("error").map(({ error_code }) => error_code);
  assert.deepEqual(codes.filter((code) => code === "NO_ANSWER").length, 2);
});
