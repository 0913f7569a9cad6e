import * as fc from "fast-check";
import assert from "node:assert/strict";
import { hashId } from "../../src/log/hash_id.ts";
import { rotatedLogs } from "../../src/log/rotate.ts";
import { tryParseJson } from "../../src/state/parse_json.ts";
import { Scratch } from "../support/scratch.ts";

const PROCESSES = 64;
const EVENTS = 10_000;
// Antigravity sends batches, which lets a few hundred processes write 10,000 events.
const BATCH = 50;
const ROTATING = { DOWNSHIFT_LOG_MAX_MB: "0.5", DOWNSHIFT_LOG_MAX_BACKUPS: "0" };

function batch(conversationId) {
  const Subagents = Array(BATCH).fill({
    TypeName: "self",
    Prompt: "List the config files.",
    Model: "pro",
  });
  return JSON.stringify({
    conversationId,
    stepIdx: 1,
    toolCall: { name: "invoke_subagent", args: { Subagents } },
  });
}

/** Keeps 64 hooks running until enough events are acknowledged. Gives each acknowledged session. */
async function flood(scratch, { whileRunning = () => {} } = {}) {
  const acknowledged = [];
  let started = 0;
  async function worker() {
    // The cap ends the test if hooks stop answering.
    while (acknowledged.length * BATCH < EVENTS && started < 10 * EVENTS / BATCH) {
      const session = `session-${started++}`;
      const child = scratch.spawn(["antigravity"]);
      const fed = new Blob([batch(session)]).stream().pipeTo(child.stdin).catch(() => {});
      const cleanUp = whileRunning(child);
      const { stdout } = await child.output();
      cleanUp?.();
      await fed;
      if (new TextDecoder().decode(stdout).includes("overwrite")) {
        acknowledged.push(await hashId(session));
      }
    }
  }
  // The first run fills the runtime's caches.
  await scratch.run(["antigravity"], { stdin: "{}" });
  await Promise.all(Array.from({ length: PROCESSES }, worker));
  assert.ok(acknowledged.length * BATCH >= EVENTS);
  return acknowledged;
}

function readBack(scratch) {
  const log = scratch.state.path("events.jsonl");
  const backups = rotatedLogs(log);
  assert.ok(backups.length >= 10, `only ${backups.length} rotations`);
  const lines = [...backups, log].flatMap((path) =>
    Deno.readTextFileSync(path).split("\n").filter(Boolean)
  ).map(tryParseJson);
  const decisions = lines.filter((event) => event?.verdict);
  assert.equal(
    new Set(decisions.map((event) => event.tool_use_hash)).size,
    decisions.length,
    "an event was doubled",
  );
  return {
    torn: lines.filter((event) => !event).length,
    bySession: Map.groupBy(decisions, (event) => event.session_id),
  };
}

Deno.test("64 hooks at once lose, tear and double none of 10,000 events across rotations", async () => {
  using scratch = new Scratch(ROTATING);
  const acknowledged = await flood(scratch);
  const { torn, bySession } = readBack(scratch);
  assert.deepEqual([torn, bySession.size], [0, acknowledged.length]);
  for (const session of acknowledged) assert.equal(bySession.get(session).length, BATCH);
});

Deno.test("every acknowledged event is there when hooks are killed at random", async () => {
  using scratch = new Scratch(ROTATING);
  const fates = await fc.sample(fc.noBias(fc.nat(2)), { seed: 8, numRuns: 5000 });
  const running = new Set();
  let killed = 0;
  // Each time that the log changes, a writer may hold the lock: that is when one is picked off.
  scratch.state.write("events.jsonl", "");
  const watcher = Deno.watchFs(scratch.stateDirectory);
  const killing = (async () => {
    for await (const { kind } of watcher) {
      const [oldest] = running;
      if (kind !== "modify" || !oldest || fates.pop() !== 0) continue;
      running.delete(oldest);
      try {
        oldest.kill("SIGKILL");
        killed++;
      } catch { /* It has just exited. */ }
    }
  })();
  const acknowledged = await flood(scratch, {
    whileRunning(child) {
      running.add(child);
      return () => running.delete(child);
    },
  }).finally(() => watcher.close());
  await killing;

  assert.ok(killed >= 20, `only ${killed} were killed`);
  const { bySession } = readBack(scratch);
  for (const session of acknowledged) assert.equal(bySession.get(session).length, BATCH);
});
