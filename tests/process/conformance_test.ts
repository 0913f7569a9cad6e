import assert from "node:assert/strict";
import * as fc from "fast-check";
import { harnessNamed } from "../../adapters/mod.ts";
import { HARNESS_NAMES } from "../../src/core/catalog/catalog.ts";
import { OutsideFiles } from "../../src/harness/outside_files.ts";
import { answer } from "../../src/hook/answer.ts";
import { gather } from "../../src/hook/gather.ts";
import { CONTRACTS } from "../support/contracts.ts";
import { Scratch } from "../support/scratch.ts";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";

const ROUTED_FIELDS = ["model", "Model", "effort", "reasoning_effort"];
const BOM = "\uFEFF";

const unrouted = (args) =>
  JSON.stringify(Object.entries(args).filter(([key]) => !ROUTED_FIELDS.includes(key)));

function withLists() {
  const scratch = new Scratch();
  const lists = Object.entries(CONTRACTS).map(([harness, { models }]) => [harness, models]);
  scratch.write(".downshift/session-models.json", Object.fromEntries(lists));
  return scratch;
}

async function sample(harness, scratch, spawn) {
  const { wire } = await harnessNamed(harness).wire();
  const model = CONTRACTS[harness].models.at(-1);
  const defaults = { model, cwd: scratch.project, sessionId: "session", callId: "call" };
  return JSON.parse(JSON.stringify(wire.sample({ ...defaults, ...spawn })));
}

/** Checks a result against its harness's contract, and gives the model that it moves the child to. */
function checkReply(contract, payload, result) {
  assert.ok(result.code === 0 || (contract.blocks && result.code === 2), result.stderr);
  if (contract.reply && result.stdout === "" && contract.unchanged === "") return;
  if (contract.reply) contract.reply.parse(JSON.parse(result.stdout));
  else assert.equal(result.stdout, "");
  if (contract.chosen) return contract.chosen(result);
  const args = contract.rewritten(JSON.parse(result.stdout));
  if (args) assert.equal(unrouted(args), unrouted(contract.args(payload)));
  return args?.model ?? args?.Model;
}

for (const harness of HARNESS_NAMES) {
  const contract = CONTRACTS[harness];
  const small = contract.models[0];

  const assertUnchanged = async (scratch, stdin) => {
    const { code, stdout } = await scratch.run([harness], { stdin });
    assert.deepEqual([code, stdout.trim()], [0, contract.unchanged]);
  };

  Deno.test(`${harness}: a look-up moves if it can, and every other field stays`, async () => {
    using scratch = withLists();
    const stdin = await sample(harness, scratch, LOOK_UP);
    Object.assign(contract.args(stdin), { future: { list: [1.5, null, "é\u2028😀"], off: false } });
    assert.equal(checkReply(contract, stdin, await scratch.run([harness], { stdin })), small);
    const outcome = contract.blocks ? "blocked" : small ? "rewrite_emitted" : "allow";
    assert.deepEqual(scratch.events().map((event) => event.outcome), [outcome]);
  });

  Deno.test(`${harness}: a hard task, and a control spawn, get the unchanged answer`, async () => {
    using scratch = withLists();
    await assertUnchanged(scratch, await sample(harness, scratch, AUTH_REDESIGN));
    scratch.env.DOWNSHIFT_CONTROL_SHARE = "1";
    await assertUnchanged(scratch, await sample(harness, scratch, LOOK_UP));
    assert.deepEqual(scratch.events().map(({ outcome }) => outcome), ["allow", "baseline"]);
  });

  Deno.test(`${harness}: another tool's call is neither changed nor logged`, async () => {
    using scratch = withLists();
    const spawn = await sample(harness, scratch, LOOK_UP);
    await assertUnchanged(scratch, { ...spawn, ...contract.otherTool });
    assert.deepEqual(scratch.events(), []);
  });

  Deno.test(`${harness}: bad input gets the unchanged answer and a logged code`, async () => {
    using scratch = withLists();
    const whole = JSON.stringify(await sample(harness, scratch, LOOK_UP));
    const cases = [
      ["", "INVALID_EVENT"],
      ["not JSON", "INVALID_EVENT"],
      ["[]", "INVALID_EVENT"],
      [whole.slice(0, -9), "INVALID_EVENT"],
      [await sample(harness, scratch, { prompt: { text: 7 } }), "INVALID_EVENT"],
      [await sample(harness, scratch, { prompt: "x".repeat(2 ** 21) }), "PAYLOAD_TOO_LARGE"],
    ];
    for (const [stdin] of cases) await assertUnchanged(scratch, stdin);
    scratch.write(".downshift/session-models.json", "{");
    const { code, stdout, stderr } = await scratch.run([harness], { stdin: whole });
    assert.equal(checkReply(contract, JSON.parse(whole), { code, stdout, stderr }), undefined);
    assert.match(stderr, /session-models.json is not valid JSON/);
    assert.deepEqual(
      scratch.events().map(({ error_code }) => error_code),
      [...cases.map(([, code]) => code), "INVALID_STATE_FILE"],
    );
  });

  Deno.test(`${harness}: a payload as Windows writes it gives the same result`, async () => {
    for (const marks of [BOM, BOM + BOM]) {
      using scratch = withLists();
      const payload = await sample(harness, scratch, LOOK_UP);
      const stdin = `${marks}${JSON.stringify(payload, null, 2)}\n`.replaceAll("\n", "\r\n");
      assert.equal(checkReply(contract, payload, await scratch.run([harness], { stdin })), small);
      assert.deepEqual(scratch.events("error"), []);
    }
  });

  Deno.test(`${harness}: no prompt, path, id or agent name is stored`, async () => {
    using scratch = withLists();
    scratch.write("wombat/README", "");
    const spawn = {
      prompt: `${LOOK_UP.prompt} Start in src/quokka.ts.`,
      description: "Find numbat",
      cwd: scratch.path("wombat"),
      sessionId: "session-dingo",
      callId: "call-bilby",
    };
    for (const more of [{}, { agentType: "potoroo" }, { model: "my quoll model" }]) {
      await scratch.run([harness], {
        stdin: await sample(harness, scratch, { ...spawn, ...more }),
      });
    }
    assert.equal(scratch.events().filter(({ verdict }) => verdict).length, 3);
    assert.doesNotMatch(
      scratch.storedText(),
      /addTax|quokka|numbat|wombat|dingo|bilby|potoroo|quoll/i,
    );
  });

  Deno.test(`${harness}: any spawn gets a valid reply, and never a higher model`, async () => {
    using scratch = withLists();
    const { wire } = await harnessNamed(harness).wire();
    const { models } = contract;
    const text = fc.string({ unit: "binary", minLength: 1 });
    const spawns = fc.record({
      prompt: fc.oneof(
        { weight: 3, arbitrary: fc.constantFrom(LOOK_UP.prompt, IMPLEMENTATION.prompt) },
        { weight: 1, arbitrary: text },
      ),
      model: fc.constantFrom(...models, "house-model"),
      description: fc.option(text, { nil: undefined, freq: 2 }),
      agentType: fc.constantFrom(undefined, undefined, "../odd agent"),
    });
    const extras = fc.dictionary(text.map((key) => `x${key}`), fc.jsonValue(), { maxKeys: 3 });
    let moves = 0;
    const property = fc.asyncProperty(spawns, extras, async (spawn, extra) => {
      const payload = await sample(harness, scratch, spawn);
      Object.assign(contract.args(payload), extra);
      const env = scratch.getEnv;
      const request = gather(wire, { payload, outside: new OutsideFiles(env) });
      const { reply } = await answer({ ...request, policyFiles: [] }, {
        wire,
        entry: "hook",
        env,
        state: scratch.state,
      });
      const chosen = checkReply(contract, payload, { ...reply, code: reply.exitCode ?? 0 });
      if (!chosen || chosen === spawn.model) return;
      moves++;
      assert.ok(models.slice(0, Math.max(models.indexOf(spawn.model), 0)).includes(chosen), chosen);
    });
    await fc.assert(property, { seed: 4, numRuns: 100 });
    assert.ok(moves > 0);
  });
}

/** The payloads that other harnesses send to a hook installed for Claude Code or Cursor. */
const COPIES = [
  ["cursor", "claude-code", (own) => own],
  ["grok", "claude-code", (own) => own],
  ["grok", "cursor", (own) => own],
  ["copilot", "claude-code", ({ sessionId, cwd, toolArgs }) => ({
    hook_event_name: "PreToolUse",
    session_id: sessionId,
    timestamp: new Date().toISOString(),
    cwd,
    tool_name: "Agent",
    tool_input: toolArgs,
  })],
];

for (const [harness, borrowed, copyOf] of COPIES) {
  Deno.test(`${harness}: a spawn that also reaches ${borrowed}'s hook is decided once`, async () => {
    using scratch = withLists();
    const stdin = await sample(harness, scratch, LOOK_UP);
    await scratch.run([harness], { stdin });
    const { code, stdout } = await scratch.run([borrowed], { stdin: copyOf(stdin) });
    assert.deepEqual([code, stdout.trim()], [0, CONTRACTS[borrowed].unchanged]);
    assert.deepEqual(scratch.events().map((event) => event.harness), [harness]);
  });
}
