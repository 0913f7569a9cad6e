import assert from "node:assert/strict";
import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { hashId } from "../../src/store/hash_id.ts";
import { routeLookUp } from "../support/hooks.ts";
import { Scratch } from "../support/scratch.ts";

const FAULTS = {
  "a FIFO": (scratch, path) => scratch.run([path], { program: "mkfifo" }),
  "a link": (scratch, path) => Deno.symlinkSync(scratch.write("target", "{}"), path),
  "garbage": (_scratch, path) => Deno.writeTextFileSync(path, '\0{"cut'),
};

async function plant(scratch, { fault, file }) {
  mkdirSync(dirname(scratch.path(file)), { recursive: true });
  await FAULTS[fault](scratch, scratch.path(file));
}

async function assertDoctorNames(scratch, cause) {
  assert.match((await scratch.run(["doctor"])).stdout, new RegExp(`^(fail|warn) .*${cause}`, "m"));
}

const SETTINGS_FILES = [
  "config.json",
  "catalog.json",
  "session-models.json",
  "discovered.json",
];
const LOG_FILES = ["events.jsonl", "events.jsonl.lock", "setbacks.jsonl"];

for (const fault of Object.keys(FAULTS)) {
  for (const name of fault === "garbage" ? SETTINGS_FILES : [...SETTINGS_FILES, ...LOG_FILES]) {
    Deno.test(`with ${fault} as ${name}, the spawn runs unchanged and doctor names the file`, async () => {
      using scratch = new Scratch();
      await plant(scratch, { fault, file: `.downshift/${name}` });
      assert.equal(await routeLookUp(scratch), undefined);
      await assertDoctorNames(scratch, name);
      if (fault === "a link") assert.equal(scratch.read("target"), "{}");
    });
  }

  Deno.test(`with ${fault} as quota.json, routing goes on and doctor names the file`, async () => {
    using scratch = new Scratch();
    await plant(scratch, { fault, file: ".downshift/quota.json" });
    assert.equal(await routeLookUp(scratch), "haiku");
    await assertDoctorNames(scratch, "quota.json");
  });
}

Deno.test("a FIFO as the project's policy holds the spawn, and doctor names it", async () => {
  using scratch = new Scratch();
  await plant(scratch, { fault: "a FIFO", file: "project/.downshift/policy.json" });
  assert.equal(await routeLookUp(scratch), undefined);
  await assertDoctorNames(scratch, "policy.json");
});

Deno.test("garbage in the logs does not stop routing", async () => {
  using scratch = new Scratch();
  for (const name of LOG_FILES) {
    await plant(scratch, { fault: "garbage", file: `.downshift/${name}` });
  }
  assert.equal(await routeLookUp(scratch), "haiku");
});

Deno.test("a FIFO as a pause marker leaves the spawn unchanged", async () => {
  using scratch = new Scratch();
  await plant(scratch, { fault: "a FIFO", file: `.downshift/paused/${await hashId("session")}` });
  assert.equal(await routeLookUp(scratch), undefined);
});

for (
  const file of [
    ".claude/settings.json",
    "project/.claude/settings.json",
    "project/.claude/agents/a.md",
    "transcript.jsonl",
  ]
) {
  Deno.test(`with a FIFO as ${file}, the spawn is held`, async () => {
    using scratch = new Scratch();
    await plant(scratch, { fault: "a FIFO", file });
    assert.equal(
      await routeLookUp(scratch, { transcript_path: scratch.path("transcript.jsonl") }),
      undefined,
    );
    assert.ok(scratch.events()[0].reason_codes.includes("HELD_UNKNOWN_FACTS"));
  });
}

Deno.test("a held lock leaves the spawn unchanged, and doctor names it", async () => {
  using scratch = new Scratch();
  using lock = Deno.openSync(scratch.write(".downshift/events.jsonl.lock", ""));
  lock.lockSync(true);
  assert.equal(await routeLookUp(scratch), undefined);
  await assertDoctorNames(scratch, "lock");
});

Deno.test("a deleted state directory is made again", async () => {
  using scratch = new Scratch();
  await routeLookUp(scratch);
  rmSync(scratch.stateDirectory, { recursive: true });
  assert.equal(await routeLookUp(scratch), "haiku");
  assert.equal(scratch.events().length, 1);
});
