import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { LISTING, LOOK_UP } from "../../support/tasks.ts";
import {
  FRONTIER,
  grokScratch,
  lastChildId,
  MID,
  runGrok,
  shell,
  SMALL,
  spawn,
  waitForChild,
} from "./session.ts";

const usage = { prompt: 1000, cached: 200, completion: 50, reasoning: 10 };

const ends = (scratch) =>
  scratch.events("child_ended").map(({ child_status }) => child_status)
    .filter((status) => status !== "launched");
const tokens = (scratch) =>
  scratch.events("usage").map((event) =>
    [event.final_model, event.input_tokens, event.cached_tokens, event.output_tokens].join(" ")
  );

const WAYS = {
  "that is waited for": () => [[spawn(LOOK_UP)]],
  "in the background": () => [[spawn(LOOK_UP, { background: true })], waitForChild],
  "in another directory": (cwd) => [[spawn(LOOK_UP, { cwd })]],
};

for (const [way, steps] of Object.entries(WAYS)) {
  Deno.test(`a child ${way} is logged once, with its tokens and last check`, async () => {
    using scratch = await grokScratch();
    mkdirSync(scratch.path("project/sub"));
    await runGrok(scratch, {
      parent: steps(scratch.path("project/sub")),
      child: ({ step }) => ({ usage, calls: step === 0 ? [shell("false && npm test")] : [] }),
    });
    assert.deepEqual(ends(scratch), ["completed"]);
    assert.deepEqual(tokens(scratch), [`${SMALL} 1600 400 100`]);
    const [{ linked_decision, rewrite_honored, verification }] = scratch.events("usage");
    assert.equal(linked_decision, scratch.events("rewrite_emitted")[0].correlation_id);
    assert.deepEqual([rewrite_honored, verification], [true, "failed"]);
  });
}

for (const background of [false, true]) {
  Deno.test(`a model that the API refuses is skipped afterwards (background: ${background})`, async () => {
    using scratch = await grokScratch();
    const { ran } = await runGrok(scratch, {
      parent: [
        [spawn(LOOK_UP, { background })],
        ...background ? [waitForChild, [shell("sleep 1")]] : [],
        [spawn(LISTING)],
      ],
      child: ({ body }) => body.model === SMALL ? { status: 404 } : {},
    });
    assert.deepEqual(ran, [SMALL, MID]);
    assert.deepEqual(ends(scratch), ["error", "completed"]);
  });

  Deno.test(`a resumed child is left alone, and counts only its own tokens (background: ${background})`, async () => {
    using scratch = await grokScratch();
    const resume = (request) => [
      spawn(LISTING, { resume_from: lastChildId(request), background }),
    ];
    let prompt = 0;
    const { ran } = await runGrok(scratch, {
      parent: [[spawn(LOOK_UP, { model: FRONTIER })], resume, ...background ? [waitForChild] : []],
      async child() {
        await new Promise((resolve) => setTimeout(resolve, 1000));
        return { usage: { prompt: prompt += 1000 } };
      },
    });
    assert.deepEqual(ran, [FRONTIER, FRONTIER]);
    assert.deepEqual(tokens(scratch), [`${FRONTIER} 1000 0 10`, `${FRONTIER} 2000 0 10`]);
  });
}

Deno.test("a child that its parent stops is logged as interrupted", async () => {
  using scratch = await grokScratch();
  const stop = (request) => [
    { name: "kill_command_or_subagent", args: { task_id: lastChildId(request) } },
  ];
  await runGrok(scratch, {
    parent: [[spawn(LOOK_UP, { background: true })], [shell("sleep 1")], stop],
    child: () => ({ calls: [shell("sleep 20")] }),
  });
  assert.deepEqual(ends(scratch), ["interrupted"]);
});
