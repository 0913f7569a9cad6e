import assert from "node:assert/strict";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../../support/tasks.ts";
import { BREAKAGES, breakExecutable } from "../broken_executables.ts";
import { copilotScratch, PARENT, runCopilot, spawn, untilWritten } from "./session.ts";

const started = untilWritten("session.start");
const agent = (fields) => `---\ndescription: Looks around\n${fields}\n---\nLook around.\n`;

Deno.test("each task gets its tier and effort under the parent that the events file names", async () => {
  using scratch = await copilotScratch();
  const steps = [started, spawn(LOOK_UP), spawn(IMPLEMENTATION), spawn(AUTH_REDESIGN)];
  assert.deepEqual(await runCopilot(scratch, { steps }), [
    "claude-haiku-5.5 low",
    "claude-sonnet-5.5 medium",
    `${PARENT} high`,
  ]);
  assert.equal(scratch.events("rewrite_emitted")[0].requested_model, PARENT);
  assert.ok(!scratch.storedText().includes("addTax"));
});

Deno.test("a look-up moves even if the parent answers before its events are written", async () => {
  using scratch = await copilotScratch({ COPILOT_MODEL: PARENT });
  const ran = await runCopilot(scratch, { steps: [spawn(LOOK_UP)], flags: [] });
  assert.deepEqual(ran, ["claude-haiku-5.5 low"]);
  assert.equal(scratch.events("rewrite_emitted")[0].requested_model, PARENT);
});

Deno.test("a model that takes no effort is sent none", async () => {
  using scratch = await copilotScratch();
  scratch.write(".downshift/session-models.json", { copilot: ["claude-haiku-4.5", PARENT] });
  const ran = await runCopilot(scratch, { steps: [started, spawn(LOOK_UP)] });
  assert.deepEqual(ran, ["claude-haiku-4.5 none"]);
});

Deno.test("a model set by an agent file or by /subagents stays, and an unpinned agent moves", async () => {
  using scratch = await copilotScratch();
  scratch.write(".copilot/agents/a.agent.md", agent("name: Scout\nmodel: claude-sonnet-4.6"));
  scratch.write(".copilot/agents/rover.agent.md", agent(""));
  scratch.write(".copilot/settings.json", {
    subagents: { agents: { "general-purpose": { model: "claude-sonnet-5" } } },
  });
  const spawns = ["Scout", "general-purpose", "rover", "explore"]
    .map((agent_type) => {
      const prompt = LOOK_UP.prompt.replaceAll("addTax", `${agent_type}Total`);
      return spawn({ prompt, description: `Find ${agent_type}Total`, agent_type });
    });
  const steps = [
    started,
    ...spawns.slice(0, -1),
    untilWritten("session.usage_record"),
    spawns.at(-1),
  ];
  assert.deepEqual(await runCopilot(scratch, { steps }), [
    "claude-sonnet-4.6 high",
    "claude-sonnet-5 high",
    "claude-haiku-5.5 low",
    "claude-haiku-5.5 low",
  ]);
});

for (const [breakage, script] of Object.entries(BREAKAGES)) {
  Deno.test(`the spawn runs unchanged when Downshift ${breakage}`, async () => {
    using scratch = await copilotScratch();
    breakExecutable(scratch, { hooksFile: ".copilot/hooks/downshift.json", script });
    assert.deepEqual(await runCopilot(scratch, { steps: [spawn(LOOK_UP)] }), [`${PARENT} high`]);
  });
}

Deno.test("override_pin moves an agent that its file or /subagents pins", async () => {
  using scratch = await copilotScratch();
  scratch.write(".copilot/agents/a.agent.md", agent("name: Scout\nmodel: claude-sonnet-4.6"));
  scratch.write(".copilot/settings.json", {
    subagents: { agents: { "general-purpose": { model: "claude-sonnet-5" } } },
  });
  scratch.write(".downshift/policy.json", {
    rules: [{ agent: "*", tier: "small", override_pin: true }],
  });
  const spawns = ["Scout", "general-purpose"].map((agent_type) => {
    const prompt = LOOK_UP.prompt.replaceAll("addTax", `${agent_type}Total`);
    return spawn({ prompt, description: `Find ${agent_type}Total`, agent_type });
  });
  assert.deepEqual(await runCopilot(scratch, { steps: [started, ...spawns] }), [
    "claude-haiku-5.5 low",
    "claude-haiku-5.5 low",
  ]);
});
