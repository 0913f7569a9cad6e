import assert from "node:assert/strict";
import { chmodSync, mkdirSync, rmSync } from "node:fs";
import { shellQuote } from "../../../src/system/shell_quote.ts";
import { run as runProgram } from "../../../src/tasks/run.ts";
import { DOWNSHIFT } from "../../support/scratch.ts";
import { LISTING, LOOK_UP } from "../../support/tasks.ts";
import { delegate, finish, ranOn, resultOf, routeOf } from "./claude.ts";
import { call } from "./messages_api.ts";
import { decisions, HAIKU_LOW, OPUS, testBothWays, testVia } from "./ways_in.ts";

/** Points what `setup` wrote at a shell script in place of the executable. */
function replaceExecutable(home, entry, script) {
  const path = home.write("bin/downshift", `#!/bin/sh\n${script}\n`);
  chmodSync(path, 0o755);
  const plugin = entry === "mod" ? [".claude/skills/downshift/hooks/register.js"] : [];
  for (const file of [".claude/settings.json", ...plugin]) {
    assert.ok(home.read(file).includes(DOWNSHIFT));
    home.write(file, home.read(file).replaceAll(DOWNSHIFT, path));
  }
  return path;
}

async function assertRunsUnchanged(home) {
  const spawn = delegate(LOOK_UP);
  const run = await home.converse({ parent: [[spawn]] });
  assert.equal(ranOn(run, LOOK_UP), OPUS);
  assert.match(JSON.stringify(resultOf(run, spawn).content), /Finished/);
}

const BREAKAGES = {
  "crashes": "echo broken >&2; exit 2",
  "answers nonsense": "echo '{\"model\":'",
  // The hooks for a child's end would only add their timeouts to the test.
  "hangs": '[ "$1" = end ] || exec sleep 30',
};

for (const [breakage, script] of Object.entries(BREAKAGES)) {
  testBothWays(`the spawn runs unchanged if the executable ${breakage}`, async (home, entry) => {
    replaceExecutable(home, entry, script);
    await assertRunsUnchanged(home);
  });
}

testBothWays("the spawn runs unchanged if the executable is missing", async (home, entry) => {
  rmSync(replaceExecutable(home, entry, ""));
  await assertRunsUnchanged(home);
});

testBothWays("the spawn runs unchanged if the state directory is read-only", async (home) => {
  // File modes do not stop root. The harness tests have a mount namespace of their own.
  mkdirSync(home.stateDirectory, { recursive: true });
  await runProgram("mount", ["--bind", "-o", "ro", home.stateDirectory, home.stateDirectory]);
  try {
    await assertRunsUnchanged(home);
  } finally {
    await runProgram("umount", ["--lazy", home.stateDirectory]);
  }
});

testVia("mod", "a resident process that has died is replaced", async (home, entry) => {
  replaceExecutable(home, entry, `echo $$ >> ~/pids; exec ${shellQuote(DOWNSHIFT)} "$@"`);
  const pids = () => home.read("pids").trim().split("\n").map(Number);
  const afterItsDeath = () => {
    Deno.kill(pids()[0], "SIGKILL");
    return [delegate(LISTING)];
  };
  const run = await home.converse({ parent: [[delegate(LOOK_UP)], afterItsDeath] });
  assert.deepEqual(run.children.map(routeOf), [
    HAIKU_LOW,
    HAIKU_LOW,
  ]);
  assert.equal(pids().length, 2, "no command hook was started either");
});

testVia("mod", "the resident process is not given the API key", async (home, entry) => {
  replaceExecutable(home, entry, `env > ~/environment; exec ${shellQuote(DOWNSHIFT)} "$@"`);
  await home.converse({
    parent: [[delegate(LOOK_UP)]],
    env: { ANTHROPIC_API_KEY: "dummy-quokka" },
  });
  assert.match(home.read("environment"), /ANTHROPIC_BASE_URL/);
  assert.doesNotMatch(home.read("environment"), /quokka/);
});

testVia(
  "mod",
  "a 404 on the routed model never reaches the parent, and is not repeated",
  async (home) => {
    const file_path = home.write("project/notes.txt", "notes");
    const spawns = [delegate(LOOK_UP), delegate(LISTING)];
    const run = await home.converse({
      parent: spawns.map((spawn) => [spawn]),
      args: ["--effort", "high"],
      child: (request) => {
        if (request.model.includes("haiku")) return { status: 404 };
        return request.step === 0 ? [call("Read", { file_path })] : finish(request);
      },
    });
    const answered = run.children.filter(({ usage }) => usage);
    assert.deepEqual(answered.map(routeOf), [
      ...Array(2).fill("opus high"),
      ...Array(2).fill("sonnet low"),
    ]);
    for (const spawn of spawns) {
      assert.match(
        JSON.stringify(resultOf(run, spawn).content),
        /Finished/,
      );
    }
    assert.doesNotMatch(run.parents.at(-1).text, /mock failure|API Error|404 /);

    const refusal = home.events("resolved").find(({ error_code }) =>
      error_code === "MODEL_REFUSED"
    );
    assert.equal(refusal.linked_decision, decisions(home)[0].correlation_id);
    assert.deepEqual(home.events("usage").map(({ rewrite_honored }) => rewrite_honored), [
      false,
      true,
    ]);
  },
);
