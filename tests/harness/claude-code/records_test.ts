import assert from "node:assert/strict";
import { AUTH_REDESIGN, LOOK_UP } from "../../support/tasks.ts";
import { delegate, finish } from "./claude.ts";
import { call, say } from "./messages_api.ts";
import { assertExported, decisions, testBothWays, testVia } from "./ways_in.ts";

/** A child whose first response has two blocks, and so two transcript rows. */
function readsThen(home, last = finish) {
  const file_path = home.write("project/notes.txt", "notes");
  return (request) =>
    request.step === 0 ? [say("Reading."), call("Read", { file_path })] : last(request);
}

for (const [kind, run_in_background] of [["foreground", false], ["background", true]]) {
  testBothWays(`a ${kind} child's tokens are exact`, async (home) => {
    const parent = [[delegate(LOOK_UP, { run_in_background })]];
    const stats = await assertExported(
      home,
      await home.converse({ parent, child: readsThen(home) }),
    );
    assert.deepEqual(stats.child_status, { completed: 1 });
    assert.equal(stats.rewrite_honored, 1);
  });

  testBothWays(`a failed ${kind} child counts once, with its tokens`, async (home) => {
    const parent = [[delegate(LOOK_UP, { run_in_background })]];
    const run = await home.converse({ parent, child: readsThen(home, () => ({ status: 400 })) });
    const stats = await assertExported(home, run, "unchanged");
    assert.deepEqual(stats.child_status, { error: 1 });
    assert.ok(home.events("resolved").every(({ error_code }) => !error_code));
  });

  testBothWays(`12 parallel ${kind} children's tokens are exact`, async (home) => {
    // One task given twelve times would be held as a repeat, once the first child had ended.
    const spawns = Array.from({ length: 12 }, (_, n) =>
      delegate({
        description: `Find callers in pkg${n}`,
        prompt: `${LOOK_UP.prompt} Search pkg${n} only.`,
      }, { run_in_background }));
    const run = await home.converse({ parent: [spawns], child: readsThen(home) });
    assert.deepEqual(run.children.map(({ effort }) => effort), Array(24).fill("low"));
    const stats = await assertExported(home, run);
    assert.deepEqual([stats.downshifted, stats.usage_linked], [12, 12]);
    assert.deepEqual(stats.child_status, { completed: 12 });
  });
}

testBothWays("a resumed child keeps its route, and each token counts once", async (home) => {
  let agentId;
  const run = await home.converse({
    parent: [
      [delegate(LOOK_UP)],
      () => [call("SendMessage", { to: agentId, summary: "More", message: "List its tests too." })],
    ],
    child: (request) => {
      agentId = request.agentId;
      return finish(request);
    },
  });
  assert.deepEqual(run.children.map(({ effort }) => effort), ["low", "low"]);
  assert.equal((await assertExported(home, run)).total, 1);
});

testBothWays("a child that its parent stops has its end and its tokens recorded", async (home) => {
  const stalled = Promise.withResolvers();
  const stopped = Promise.withResolvers();
  const run = await home.converse({
    parent: [
      [delegate(LOOK_UP, { run_in_background: true })],
      async () => [call("TaskStop", { task_id: await stalled.promise })],
      () => stopped.resolve({ status: 400 }),
    ],
    child: readsThen(home, ({ agentId }) => {
      stalled.resolve(agentId);
      return stopped.promise;
    }),
  });
  const stats = await assertExported(home, run);
  assert.match(Object.keys(stats.child_status).join(), /^(stopped|interrupted)$/);
});

testVia("mod", "an auto-mode child's tokens are exact", async (home) => {
  const parent = [[delegate(LOOK_UP)]];
  await assertExported(home, await home.converse({ parent, child: readsThen(home), mode: "auto" }));
});

testBothWays("a child that runs out of turns has its tokens recorded", async (home) => {
  home.write(
    ".claude/agents/brief.md",
    "---\nname: brief\ndescription: Brief\nmaxTurns: 1\n---\nGo.",
  );
  const parent = [[delegate(LOOK_UP, { subagent_type: "brief" })]];
  await assertExported(home, await home.converse({ parent, child: readsThen(home) }));
});

testBothWays("control and unmoved spawns get end records too", async (home) => {
  const runs = [
    await home.converse({ parent: [[delegate(AUTH_REDESIGN)]] }),
    await home.converse({ parent: [[delegate(LOOK_UP)]], env: { DOWNSHIFT_CONTROL_SHARE: "1" } }),
  ];
  assert.deepEqual(decisions(home).map(({ state }) => state), ["observed", "control"]);
  const ids = decisions(home).map(({ correlation_id }) => correlation_id);
  for (const outcome of ["child_ended", "usage"]) {
    assert.deepEqual(home.events(outcome).map(({ linked_decision }) => linked_decision), ids);
  }
  await assertExported(home, { children: runs.flatMap(({ children }) => children) }, "unchanged");
});

testBothWays(
  "a child's last check is recorded, even where a pipe hides its failure",
  async (home) => {
    home.write("project/Makefile", "test:\n\t@echo '3 passed'\n");
    home.write("project/bad/Makefile", "test:\n\t@echo '1 failed, 2 passed'; exit 1\n");
    const commands = ["make test", "make -C bad test", "make -C bad test 2>&1 | tail -5", "ls"];
    await home.converse({
      parent: commands.map(() => [delegate(LOOK_UP)]),
      child: (request) =>
        request.step === 0 ? [call("Bash", { command: commands.shift() })] : finish(request),
      args: ["--allowedTools", "Bash"],
    });
    const results = home.events("usage").map(({ verification }) => verification);
    assert.deepEqual(results, ["passed", "failed", "failed", "none"]);
  },
);

testBothWays("no prompt, path or agent name is stored", async (home) => {
  home.write(".claude/agents/a.md", "---\nname: quokka\ndescription: Looks\n---\nLook.");
  const task = { description: "Find quokka", prompt: `${LOOK_UP.prompt} Start in src/quokka.` };
  await home.converse({ parent: [[delegate(task, { subagent_type: "quokka" })]] });
  assert.equal(home.events("usage").length, 1);
  assert.doesNotMatch(home.storedText(), /quokka|addTax|\/project/);
});

testBothWays("a child's hour-long writes and long requests reach the log", async (home, entry) => {
  const usage = {
    input_tokens: 5,
    output_tokens: 7,
    cache_read_input_tokens: 120_000,
    cache_creation_input_tokens: 900,
    cache_creation: { ephemeral_5m_input_tokens: 300, ephemeral_1h_input_tokens: 600 },
  };
  await home.converse({
    parent: [[delegate(LOOK_UP)]],
    child: (request) => ({ ...finish(request), usage }),
  });
  const [{ cache_write_hour_tokens, long_context }] = home.events("usage");
  assert.deepEqual(long_context.map(({ above, cached_tokens }) => [above, cached_tokens]), [
    [100_000, 120_900],
  ]);
  // Claude Code gives a module only the sum of both kinds of write.
  assert.equal(cache_write_hour_tokens, entry === "hook" ? 600 : undefined);
});
