import { join } from "node:path";
import { HARNESS_NAMES } from "../../../src/core/catalog/catalog.ts";
import { writeLauncher } from "../../../src/tasks/launcher.ts";
import { ROOT } from "../../../src/tasks/run.ts";
import { line, tokenCount } from "../../support/codex.ts";
import { jsonLines } from "../../support/events.ts";
import { offerModels } from "../../support/hooks.ts";
import { Scratch } from "../../support/scratch.ts";
import {
  assertRouted,
  BRIEF,
  emptyScriptCall,
  hookCall,
  runProcess,
  startResident,
} from "../hook_callers.ts";
import { interleave, printTimings } from "../measure.ts";

export const title = "one routed spawn through each way in";

/** Writes a history of about 50 MB for each harness whose hook reads one, and gives the fields that name it. */
function longHistories(scratch) {
  const text = "The function returns the total with tax added. ".repeat(80);
  const fill = (path, turn) => scratch.write(path, turn.repeat(50e6 / turn.length));
  const usage = { input_tokens: 20_000, output_tokens: 100 };
  fill(
    ".copilot/session-state/long/events.jsonl",
    jsonLines([
      { type: "session.usage_record", data: { usage: { model: "claude-opus-5.5" } } },
      { type: "assistant.message", data: { content: text } },
    ]),
  );
  return {
    "claude-code": {
      transcript_path: fill(
        "transcript.jsonl",
        jsonLines([
          { type: "user", message: { content: text } },
          { type: "assistant", message: { id: "m", model: "claude-opus-5-6", usage, content: [] } },
        ]),
      ),
    },
    "codex": {
      transcript_path: fill(
        "rollout.jsonl",
        [
          line("turn_context", { model: "gpt-6.3-astra", effort: "high" }),
          line("response_item", { type: "message", text }),
          `${tokenCount({})}\n`,
        ].join("\n"),
      ),
    },
    "copilot": { sessionId: "long", model: undefined },
  };
}

function baselineOf(name) {
  if (name.endsWith("resident")) return "spawning cat";
  if (name.endsWith("hook, no code cache")) return "empty script, no code cache";
  return name.includes("hook") ? "empty script" : undefined;
}

export async function run({ quick }) {
  using scratch = new Scratch({ DOWNSHIFT_NAMED_MODEL: "route" });
  offerModels(scratch);
  const actions = {
    "spawning cat": () => runProcess(scratch, { program: "cat", input: BRIEF.prompt }),
    "empty script": await emptyScriptCall(scratch),
  };
  for (const harness of HARNESS_NAMES) {
    actions[`${harness} hook`] = await hookCall(scratch, harness);
  }
  for (const [harness, fields] of Object.entries(longHistories(scratch))) {
    actions[`${harness} hook, 50 MB history`] = await hookCall(scratch, harness, { fields });
  }
  // A standalone executable runs without the runtime's code cache.
  const program = writeLauncher(scratch.home, {
    script: join(ROOT, "dist/app/main.js"),
    codeCache: false,
  });
  actions["empty script, no code cache"] = await emptyScriptCall(scratch, { codeCache: false });
  actions["claude-code hook, no code cache"] = await hookCall(scratch, "claude-code", { program });
  // Plugins need no model lists, and would otherwise read those of the other harnesses.
  using plain = new Scratch();
  await using claude = await startResident(plain, "claude-code");
  await using openCode = await startResident(plain, "opencode");
  actions["claude-code resident"] = claude.decide;
  actions["opencode resident"] = openCode.decide;

  const timings = await interleave(actions, { rounds: quick ? 20 : 150 });
  assertRouted(scratch.events());
  assertRouted(plain.events());
  printTimings(timings, baselineOf);
}
