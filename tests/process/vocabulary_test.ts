import assert from "node:assert/strict";
import { COMMANDS } from "../../src/commands/mod.ts";
import { GUARDRAILS } from "../../src/core/route/guardrails.ts";
import { control, held, jsonLines, moved, usage } from "../support/events.ts";
import { writeDelegation } from "../support/history.ts";
import { lookUpPayload } from "../support/hooks.ts";
import { Scratch } from "../support/scratch.ts";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";

/** The log's words, and any code in capitals that is not the name of a variable. */
const INTERNAL = [
  /\b(TRIVIAL|SIMPLE|MEDIUM|COMPLEX|UPSHIFT|DOWNSHIFT|PANIC)\b/,
  /\b(?!DOWNSHIFT_|CLAUDE_|CODEX_)[A-Z][A-Z\d]+_[A-Z_]+\b/,
  /\b(units?|trivial|(simple|medium|complex) task|(down|up)shifted|stays on)\b/i,
  /\bswitched\b(?! o(n|ff))/,
];

function assertPlain(text, name) {
  for (const words of INTERNAL) assert.doesNotMatch(text, words, `${name}:\n${text}`);
}

const LABELS = ["TRIVIAL", "MEDIUM", "COMPLEX"];

/** A home with a history, and a log of moves, errors and every kind of hold. */
async function usedHome() {
  const scratch = new Scratch();
  await scratch.run(["setup", "claude-code", "--yes"]);
  const tasks = [LOOK_UP, IMPLEMENTATION, AUTH_REDESIGN];
  for (const task of tasks) writeDelegation(scratch, task);
  scratch.write("tasks.json", tasks.map((task, at) => ({ ...task, label: LABELS[at] })));
  scratch.write(
    ".downshift/events.jsonl",
    jsonLines([
      moved("a"),
      usage("a"),
      control("b"),
      moved(undefined, { outcome: "error", error_code: "INVALID_EVENT" }),
      ...Object.entries(GUARDRAILS).map(([code, { logId }]) =>
        held(code, { corrections: [logId], reason_codes: [code] })
      ),
    ]),
  );
  return scratch;
}

/** Each call that prints figures. */
const FIGURES = [
  "",
  "replay",
  "doctor",
  "stats",
  "report",
  "session",
  "session --why",
  "watch --once",
  "dsmon --once",
  "verification-report --text",
  "shadow-report --text",
  "feedback list",
  "benchmark ../tasks.json",
  "train ../tasks.json --output=weights.json",
  "config",
  "models",
  "quota",
  "context metrics",
  "dci doctor",
].map((line) => line.split(" ").filter(Boolean));

Deno.test("commands and hooks print none of the log's words, and figures come as JSON too", async () => {
  using scratch = await usedHome();
  const tries = [LOOK_UP.prompt, "Rotate the JWT signing keys"].map((task) => ["try", task]);
  for (const args of [...FIGURES, ...tries]) {
    const [text, json] = await Promise.all([scratch.run(args), scratch.run([...args, "--json"])]);
    const name = `downshift ${args.join(" ")}`;
    assert.ok(text.stdout, `${name}: ${text.stderr}`);
    assertPlain(text.stdout + text.stderr, name);
    assert.doesNotThrow(() => JSON.parse(json.stdout), `${name} --json: ${json.stderr}`);
  }
  for (const args of [["replay", "--list"], ["report", "--html"], ["help", "--all"]]) {
    const { code, stdout, stderr } = await scratch.run(args);
    assert.equal(code, 0, stderr);
    assertPlain(stdout, args.join(" "));
  }
  const call = lookUpPayload(scratch);
  const risky = { ...call, tool_input: { ...call.tool_input, prompt: tries[1][1] } };
  for (const stdin of [call, risky, "not JSON"]) {
    const { stdout, stderr } = await scratch.run(["claude-code"], { stdin });
    assert.match(stderr, /^downshift: /);
    assertPlain(stdout + stderr, "the hook");
  }
});

Deno.test("no command's help has the log's words", async () => {
  for (const { name, summary, load } of COMMANDS) {
    assertPlain(`${summary}\n${(await load()).command.help}`, name);
  }
});

Deno.test("config explains every key", async () => {
  using scratch = new Scratch();
  const { stdout } = await scratch.run(["config"]);
  for (const key of Object.keys(JSON.parse((await scratch.run(["config", "--json"])).stdout))) {
    assert.match(stdout, new RegExp(`^${key} = .*\\n {4}[A-Z]`, "m"));
  }
});

Deno.test("try names no tier that a held spawn does not get", async () => {
  using scratch = new Scratch();
  const { stdout } = await scratch.run(["try", "Run terraform apply in prod"]);
  assert.match(stdout, /^held on claude-opus\S+: a risky task/m);
  assert.doesNotMatch(stdout, /→/);
});

Deno.test("try and session --why give the real cause for a spawn that is left", async () => {
  using scratch = new Scratch();
  const why = async (fields) => {
    await scratch.run(["claude-code"], { stdin: lookUpPayload(scratch, fields) });
    return (await scratch.run(["session", "--why"])).stdout;
  };
  const { tool_input } = lookUpPayload(scratch);
  assert.match(await why({ tool_input: { ...tool_input, model: "haiku" } }), /suits a small task/);
  scratch.env.DOWNSHIFT_NO_ROUTE = "1";
  assert.match(await why(), /- routing was off/);
  delete scratch.env.DOWNSHIFT_NO_ROUTE;
  scratch.write(".downshift/policy.json", { min_tier: "frontier" });
  const { stdout } = await scratch.run(["try", LOOK_UP.prompt]);
  assert.doesNotMatch(stdout, /suits a frontier task|^why: .*small model/m);
});

Deno.test("config says when a setting will not take effect, or cannot be set", async () => {
  using scratch = new Scratch({ DOWNSHIFT_PROFILE: "aggressive" });
  const { stdout } = await scratch.run(["config", "set", "profile", "cautious"]);
  assert.match(stdout, /aggressive here all the same, because of DOWNSHIFT_PROFILE/);
  const { code, stderr } = await scratch.run(["config", "set", "sandbox", "strict"]);
  assert.deepEqual([code, /Only the variable DOWNSHIFT_SANDBOX/.test(stderr)], [2, true]);
});
