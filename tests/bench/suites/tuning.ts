import assert from "node:assert/strict";
import { formatWeights } from "../../../src/commands/training/train.ts";
import { SHIPPED_WEIGHTS } from "../../../src/core/classify/weights.ts";
import { delegate } from "../../support/delegate.ts";
import { jsonLines } from "../../support/events.ts";
import { Scratch } from "../../support/scratch.ts";
import { tasksOfKind } from "../../support/task_kinds.ts";
import { EPOCH_CSV, reviewOf } from "../../support/tuning.ts";
import {
  assertRouted,
  BRIEF,
  emptyScriptCall,
  hookCall,
  runProcess,
  startResident,
} from "../hook_callers.ts";
import { interleave, printTimings } from "../measure.ts";

export const title = "a routed spawn with every shadow path on and 100,000 reviews stored";

const REVIEWS = 100_000;
const KINDS = ["tests", "docs", "reviews", "fixes", "renames", "features"];
/** About as many as Epoch's index has. */
const SCORED_MODELS = 300;

async function timed(scratch, args, options) {
  const start = performance.now();
  const { code, stderr } = await scratch.run(args, options);
  assert.equal(code, 0, stderr);
  console.log(`${args.join(" ")}: ${Math.round(performance.now() - start)} ms`);
}

/** Fills a state directory through the commands, as a team would. */
async function turnEverythingOn(scratch) {
  const some = KINDS.flatMap((kind) => tasksOfKind(kind, 101))
    .map((task) => reviewOf(task, "frontier"));
  const reviews = Array.from(
    { length: REVIEWS },
    (_, i) => ({ ...some[i % some.length], id: crypto.randomUUID() }),
  );
  scratch.write(".downshift/loop-events.jsonl", jsonLines(reviews));
  const others = Array.from({ length: SCORED_MODELS }, (_, i) => `Model ${i},,${i}\n`);
  await timed(scratch, ["models", "scores", "-"], { stdin: EPOCH_CSV + others.join("") });
  await delegate(scratch, BRIEF);
  await timed(scratch, ["feedback", "last", "success"]);
  await timed(scratch, ["feedback", "list", "--pending"]);
  await timed(scratch, ["train", "--from-events"]);
  await timed(scratch, ["shadow-report"]);
  await timed(scratch, ["train", "--activate"]);
  scratch.write(".downshift/shadow-weights.json", scratch.read(".downshift/weights.json"));
}

export async function run({ quick }) {
  using plain = new Scratch();
  using tuned = new Scratch({ DOWNSHIFT_SCORE_ROUTING: "1" });
  using words = new Scratch({ DOWNSHIFT_SCORE_ROUTING: "1" });
  await turnEverythingOn(tuned);
  for (const name of ["loop-events.jsonl", "scores.json", "adapt-memory.json", "weights.json"]) {
    words.write(`.downshift/${name}`, tuned.read(`.downshift/${name}`));
  }
  words.write(".downshift/shadow-weights.json", formatWeights(SHIPPED_WEIGHTS));

  await using plainResident = await startResident(plain, "claude-code");
  await using tunedResident = await startResident(tuned, "claude-code");
  await using wordsResident = await startResident(words, "claude-code");
  const timings = await interleave({
    "empty script": await emptyScriptCall(plain),
    "plain hook": await hookCall(plain, "claude-code"),
    "hook, all on": await hookCall(tuned, "claude-code"),
    "hook, all on, word-level shadow": await hookCall(words, "claude-code"),
    "spawning cat": () => runProcess(plain, { program: "cat", input: BRIEF.prompt }),
    "plain resident": plainResident.decide,
    "resident, all on": tunedResident.decide,
    "resident, all on, word-level shadow": wordsResident.decide,
  }, { rounds: quick ? 20 : 150 });

  for (const scratch of [plain, tuned, words]) assertRouted(scratch.events());
  for (const scratch of [tuned, words]) {
    const { tuned, shadow, score_would } = scratch.events().at(-1);
    assert.ok(tuned && shadow && score_would, "a shadow path was silent");
  }
  printTimings(timings, (name) => /hook|script/.test(name) ? "empty script" : "spawning cat");
}
