import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ROOT } from "../../../src/tasks/run.ts";
import { Scratch } from "../../support/scratch.ts";
import { harnessBinary } from "../binaries.ts";
import { chatCompletionsMock } from "../chat_completions_mock.ts";

const USER_PROMPT = "Delegate as scripted.";

export const PARENT = "claude-opus-5.5";

/** What the mock reports for each of a child's responses. */
export const USAGE = { prompt: 2200, cached: 1300, completion: 75, reasoning: 20 };

/** A step of the parent: one response that calls `task` for each set of arguments. */
export const spawn = (...tasks) => ({
  calls: tasks.map((args) => ({
    name: "task",
    args: { name: "helper", agent_type: "general-purpose", ...args },
  })),
});

/** A scratch home with a list of models, in which `downshift setup copilot` has run. */
export async function copilotScratch(env) {
  const scratch = new Scratch({
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    // Copilot unpacks itself into its cache, which takes seconds.
    XDG_CACHE_HOME: join(ROOT, "dist", "copilot-cache"),
    ...env,
  });
  scratch.write(".downshift/session-models.json", {
    copilot: ["claude-haiku-5.5", "claude-sonnet-5.5", PARENT],
  });
  const { code, stderr } = await scratch.run(["setup", "copilot", "--yes"]);
  assert.equal(code, 0, stderr);
  return scratch;
}

/** A step that takes as long as a real response would: until Copilot has written some event. */
export const untilWritten = (type) => async (scratch) => {
  const isWritten = (session) => {
    const path = `.copilot/session-state/${session}/events.jsonl`;
    return existsSync(scratch.path(path)) && scratch.read(path).includes(`{"type":"${type}"`);
  };
  for (let tries = 0; tries < 400; tries++) {
    if (readdirSync(scratch.path(".copilot/session-state")).some(isWritten)) return;
    await setTimeout(50);
  }
};

/**
 * Runs `copilot -p` against a mock. The parent takes its `steps`, awaiting any that is a function,
 * and `child` answers the children. Returns the model and effort of each child request.
 */
export async function runCopilot(scratch, options) {
  const { steps, child = () => ({}), flags = ["--model", PARENT, "--effort", "high"] } = options;
  const pending = [...steps];
  const ran = [];
  await using mock = chatCompletionsMock(async (request) => {
    const { model, reasoning_effort: effort = "none", messages } = request.body;
    const prompt = messages.find(({ role }) => role === "user").content;
    if (!prompt.includes(USER_PROMPT)) {
      ran.push(`${model} ${effort}`);
      return { usage: USAGE, ...await child({ model, prompt, step: request.step }) };
    }
    while (typeof pending[0] === "function") await pending.shift()(scratch);
    return pending.shift() ?? {};
  });
  const { code, stderr } = await scratch.run(["-p", USER_PROMPT, "--allow-all-tools", ...flags], {
    program: harnessBinary("copilot"),
    env: { COPILOT_PROVIDER_BASE_URL: mock.url },
  });
  assert.equal(code, 0, stderr);
  return ran;
}
