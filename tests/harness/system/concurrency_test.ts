// These fill the machine, so they run with the harness tests, one at a time.
import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import * as fc from "fast-check";
import { wire } from "../../../adapters/claude-code/resident_wire.ts";
import { hashId } from "../../../src/store/hash_id.ts";
import { rotatedLogs } from "../../../src/store/log/files.ts";
import { tryParseJson } from "../../../src/system/json.ts";
import { lookUpPayload } from "../../support/hooks.ts";
import { Scratch } from "../../support/scratch.ts";
import { LOOK_UP } from "../../support/tasks.ts";

// Residents write most of the events, since a process for each would take minutes.
const RESIDENTS = 56;
const COMMAND_HOOKS = 8;
const EVENTS = 10_000;
const ROTATING = { DOWNSHIFT_LOG_MAX_MB: "0.5", DOWNSHIFT_LOG_MAX_BACKUPS: "0" };

/** Keeps 64 hook processes writing until 10,000 calls are acknowledged, and gives those calls. */
async function flood(scratch, shouldKill = () => false) {
  const acknowledged = [];
  let calls = 0;
  let killed = 0;
  // The cap ends the test if hooks stop answering.
  const isDone = () => acknowledged.length >= EVENTS || calls > 1.2 * EVENTS;
  const note = (callId, reply) => reply?.includes("haiku") && acknowledged.push(callId);

  async function commandHook() {
    const callId = `call-${calls++}`;
    const stdin = lookUpPayload(scratch, { tool_use_id: callId });
    note(callId, (await scratch.run(["claude-code"], { stdin })).stdout);
  }

  async function resident() {
    const child = scratch.spawn(["resident", "claude-code"]);
    const writer = child.stdin.getWriter();
    const replies = createInterface(Readable.fromWeb(child.stdout))[Symbol.asyncIterator]();
    for (let isAlive = true; isAlive && !isDone();) {
      const callId = `call-${calls++}`;
      const line = JSON.stringify(
        wire.sample({ ...LOOK_UP, model: "opus", sessionId: "s", callId }),
      );
      await writer.write(new TextEncoder().encode(`${line}\n`));
      const doom = shouldKill();
      if (doom) {
        // The pause lets the kill fall before, within or after the write.
        await new Promise((resolve) => setTimeout(resolve, doom));
        child.kill("SIGKILL");
        killed++;
        isAlive = false;
      }
      note(callId, (await replies.next()).value);
    }
    await Promise.all([
      writer.close().catch(() => {}),
      child.stderr.cancel(),
      child.status,
      replies.next(),
    ]);
  }

  const workers = [...Array(RESIDENTS).fill(resident), ...Array(COMMAND_HOOKS).fill(commandHook)];
  await Promise.all(workers.map(async (work) => {
    while (!isDone()) await work();
  }));
  assert.ok(
    acknowledged.length >= EVENTS,
    `only ${acknowledged.length} of ${calls} were acknowledged`,
  );
  return { hashes: await Promise.all(acknowledged.map(hashId)), killed };
}

function readBack(scratch) {
  const log = scratch.state.path("events.jsonl");
  const backups = rotatedLogs(log);
  assert.ok(backups.length >= 10, `only ${backups.length} rotations`);
  const events = [...backups, log]
    .flatMap((path) => Deno.readTextFileSync(path).split("\n").filter(Boolean))
    .map(tryParseJson);
  const hashes = events.flatMap((event) => event?.tool_use_hash ?? []);
  assert.equal(new Set(hashes).size, hashes.length, "an event was doubled");
  return { torn: events.filter((event) => !event).length, logged: new Set(hashes) };
}

Deno.test("64 hooks at once lose, tear and double none of 10,000 events across rotations", async () => {
  using scratch = new Scratch(ROTATING);
  const { hashes } = await flood(scratch);
  const { torn, logged } = readBack(scratch);
  assert.equal(torn, 0);
  assert.deepEqual(logged, new Set(hashes));
});

Deno.test("every acknowledged event is there when hooks are killed at random", async () => {
  using scratch = new Scratch(ROTATING);
  const draws = await fc.sample(fc.noBias(fc.nat(5000)), { seed: 8, numRuns: 2 * EVENTS });
  const { hashes, killed } = await flood(scratch, () => {
    const draw = draws.pop();
    return draw <= 50 && draw;
  });
  assert.ok(killed >= 50, `only ${killed} were killed`);
  const { logged } = readBack(scratch);
  assert.deepEqual(hashes.filter((hash) => !logged.has(hash)), []);
});
