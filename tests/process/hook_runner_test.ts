import assert from "node:assert/strict";
import { wire as residentWire } from "../../adapters/claude-code/resident_wire.ts";
import { hashId } from "../../src/store/hash_id.ts";
import { pause, resume } from "../../src/store/settings/pause.ts";
import { lookUpPayload, routeLookUp } from "../support/hooks.ts";
import { Scratch } from "../support/scratch.ts";
import { LOOK_UP } from "../support/tasks.ts";

const encode = (text) => new TextEncoder().encode(text);

async function assertFailedOpen(scratch, child, errorCode) {
  const { code, stdout } = await child.output();
  assert.deepEqual([code, new TextDecoder().decode(stdout)], [0, "{}\n"]);
  assert.deepEqual(scratch.events().map((event) => event.error_code), [errorCode]);
}

Deno.test("input that never ends gets the unchanged answer", async () => {
  using scratch = new Scratch();
  const child = scratch.spawn(["claude-code"]);
  const endless = new ReadableStream({
    pull: (controller) => controller.enqueue(encode(" ".repeat(65536))),
  });
  const fed = endless.pipeTo(child.stdin).catch(() => {});
  await assertFailedOpen(scratch, child, "PAYLOAD_TOO_LARGE");
  await fed;
});

Deno.test("input that stalls gets the unchanged answer", async () => {
  using scratch = new Scratch();
  const child = scratch.spawn(["claude-code"]);
  const writer = child.stdin.getWriter();
  await writer.write(encode('{"tool_name":'));
  await assertFailedOpen(scratch, child, "INPUT_TIMEOUT");
  await writer.close();
});

Deno.test("a call nested too deeply to write back gets the unchanged answer", async () => {
  using scratch = new Scratch();
  const deep = `"tool_input":{"deep":${"[".repeat(200_000)}${"]".repeat(200_000)},`;
  const stdin = JSON.stringify(lookUpPayload(scratch)).replace('"tool_input":{', deep);
  const { code, stdout } = await scratch.run(["claude-code"], { stdin });
  const [{ outcome }, ...others] = scratch.events();
  // Newer runtimes write any depth; either way the log must agree with the reply.
  assert.deepEqual([code, outcome, others], [
    0,
    stdout === "{}\n" ? "error" : "rewrite_emitted",
    [],
  ]);
});

Deno.test("two hooks given one call draw the same arm, and calls are split by the share", async () => {
  using scratch = new Scratch({ DOWNSHIFT_CONTROL_SHARE: "0.5" });
  const ids = Array.from({ length: 8 }, (_, index) => `call-${index}`);
  const arms = (id) => Promise.all([1, 2].map(() => routeLookUp(scratch, { tool_use_id: id })));
  const pairs = [];
  for (const id of ids) pairs.push(await arms(id));
  for (const [first, second] of pairs) assert.equal(first, second);
  assert.deepEqual(new Set(pairs.flat()), new Set(["haiku", undefined]));
  assert.ok(
    scratch.events("baseline").every(({ arm, recommended_model }) =>
      arm === "control" && recommended_model === "haiku"
    ),
  );
});

Deno.test("a pause holds one session only, and ends on resume or after twelve hours", async () => {
  using scratch = new Scratch();
  const session = await hashId("session");
  pause(scratch.state, session);
  assert.deepEqual([
    await routeLookUp(scratch),
    await routeLookUp(scratch, { session_id: "other" }),
  ], [undefined, "haiku"]);
  const yesterday = new Date(Date.now() - 13 * 3_600_000);
  Deno.utimeSync(scratch.state.path(`paused/${session}`), yesterday, yesterday);
  assert.equal(await routeLookUp(scratch), "haiku");
  pause(scratch.state, session);
  resume(scratch.state, session);
  assert.equal(await routeLookUp(scratch), "haiku");
});

Deno.test("the redo of a failed routed child stays put, while other tasks still move", async () => {
  using scratch = new Scratch();
  await routeLookUp(scratch, { tool_use_id: "first" });
  const failure = {
    tool_use_id: "first",
    hook_event_name: "PostToolUseFailure",
    error: "API Error",
    is_interrupt: false,
  };
  await scratch.run(["end", "claude-code"], { stdin: lookUpPayload(scratch, failure) });
  assert.equal(await routeLookUp(scratch), undefined);
  assert.ok(scratch.events().at(-1).reason_codes.includes("HELD_REDO"));
  assert.equal(
    await routeLookUp(scratch, { tool_input: { prompt: "List the config files." } }),
    "haiku",
  );
});

Deno.test("the user's policy applies where the project has none", async () => {
  using scratch = new Scratch();
  scratch.write(".downshift/policy.json", { version: 1, min_tier: "mid" });
  assert.equal(await routeLookUp(scratch, { cwd: "/" }), "sonnet");
});

Deno.test("the user's catalog overrides a tier", async () => {
  using scratch = new Scratch();
  scratch.write(".downshift/catalog.json", {
    models: [{ harness: "claude-code", id: "house-model", tier: "frontier" }],
  });
  assert.equal(await routeLookUp(scratch, { model: "house-model" }), "haiku");
});

Deno.test("the resident answers every line in order, bad ones included, and exits at the end of input", async () => {
  using scratch = new Scratch();
  const spawn = (fields) =>
    JSON.stringify({
      ...residentWire.sample({
        ...LOOK_UP,
        model: "opus",
        sessionId: "s",
        callId: crypto.randomUUID(),
      }),
      ...fields,
    });
  const floor = { policy: JSON.stringify({ version: 1, min_tier: "mid" }) };
  const lines = [spawn(), "not json", "x".repeat(3_000_000), "", spawn(floor)];
  const { code, stdout } = await scratch.run(["resident", "claude-code"], {
    stdin: `${lines.join("\n")}\n`,
  });
  assert.equal(code, 0);
  assert.deepEqual(
    stdout.trimEnd().split("\n").map((reply) => /haiku|sonnet/.exec(reply)?.[0] ?? reply),
    ["haiku", "{}", "{}", "{}", "sonnet"],
  );
  assert.deepEqual(scratch.events("error").map((event) => event.error_code), [
    "INVALID_EVENT",
    "PAYLOAD_TOO_LARGE",
    "INVALID_EVENT",
  ]);
});
