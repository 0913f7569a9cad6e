import { randomBytes, randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, renameSync } from "node:fs";
import { wire } from "../../adapters/claude-code/wire.ts";
import { SHIPPED_CATALOG } from "../../src/core/catalog/catalog.ts";
import { modelLookup } from "../../src/core/catalog/model.ts";
import { handleChild } from "../../src/hook/handle_child.ts";
import { jsonLines } from "../support/events.ts";
import { Random } from "../support/random.ts";
import { Scratch } from "../support/scratch.ts";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";

const MB = 1024 * 1024;
const ROTATE_AT = 100 * MB;
const SPAN_MS = 28 * 86_400_000;
const RISKY = {
  prompt: "Rename the secret token in the payment authentication config and rotate it.",
};
const TASKS = [LOOK_UP, LOOK_UP, IMPLEMENTATION, IMPLEMENTATION, AUTH_REDESIGN, RISKY];
const AGENT_TYPES = ["Explore", "general-purpose", "Plan", "reviewer"];

/** Runs the real hook on one spawn, and gives its decision and the records of its child. */
async function recordsOf(task, { agentType, controlShare }) {
  using scratch = new Scratch({ DOWNSHIFT_CONTROL_SHARE: controlShare });
  const { capabilities } = wire;
  const ids = { sessionId: "session", callId: "call" };
  const spawn = {
    ...task,
    ...ids,
    agentType,
    model: capabilities.frontierModel,
    cwd: scratch.project,
  };
  await scratch.run(["claude-code"], { stdin: wire.sample(spawn) });
  const [decision] = scratch.events();
  const model = decision.final_model;
  const usage = [{ model, input: 900, output: 3_000, cacheRead: 240_000, cacheWrite: 30_000 }];
  const { events } = await handleChild(
    { ...ids, agentId: "agent", model, status: "completed", usage, verification: "passed" },
    {
      caller: { capabilities, entry: "hook" },
      state: scratch.state,
      lookUp: modelLookup(SHIPPED_CATALOG, "claude-code"),
    },
  );
  return [decision, ...events];
}

/** Collects what the hook really writes for a mix of spawns, in both arms. */
export async function recordSamples() {
  const samples = { routed: [], control: [] };
  for (const [index, task] of [...TASKS, ...TASKS].entries()) {
    const agentType = AGENT_TYPES[index % AGENT_TYPES.length];
    samples.routed.push(await recordsOf(task, { agentType, controlShare: "0" }));
    samples.control.push(await recordsOf(task, { agentType, controlShare: "1" }));
  }
  return samples;
}

const newHash = () => randomBytes(32).toString("hex");

function copySpawn([decision, ...children], { session_id, at, random, label }) {
  const shared = { session_id, tool_use_hash: newHash() };
  const stamp = (delay) => ({
    correlation_id: randomUUID(),
    timestamp: new Date(at + delay).toISOString(),
  });
  const copy = { ...decision, ...shared, ...stamp(0), label };
  const links = { ...shared, linked_decision: copy.correlation_id, agent_hash: newHash() };
  const size = random.logNormal(1);
  const vary = ([name, value]) => {
    if (name.endsWith("_tokens")) return [name, Math.round(value * size)];
    return [name, name === "child_status" && random.uniform() < 0.04 ? "error" : value];
  };
  const copies = children.map((child, index) => ({
    ...Object.fromEntries(Object.entries(child).map(vary)),
    ...links,
    ...stamp(index + 1),
  }));
  return [copy, ...copies];
}

/**
 * Fills a folder with a log of some size, rotated as the hook would, by copying the samples under new
 * ids. A tenth of the spawns are control. Returns how many it wrote.
 */
export function writeLog(folder, { samples, megabytes, seed = 1, label }) {
  mkdirSync(folder, { recursive: true });
  const path = `${folder}/events.jsonl`;
  const random = new Random(seed);
  const start = Date.now() - SPAN_MS;
  let [spawns, bytes, rotations] = [0, 0, 0];
  while (bytes < megabytes * MB) {
    if (bytes >= (rotations + 1) * ROTATE_AT) renameSync(path, `${path}.${2000 + ++rotations}`);
    const [session_id, at] = [newHash(), start + SPAN_MS * bytes / (megabytes * MB)];
    const session = Array.from({ length: Math.ceil(5 * random.logNormal(0.8)) }, (_, index) => {
      const sample = random.pick(random.uniform() < 0.1 ? samples.control : samples.routed);
      return copySpawn(sample, { session_id, at: at + index * 10, random, label });
    });
    const text = jsonLines(session.flat());
    appendFileSync(path, text);
    spawns += session.length;
    bytes += text.length;
  }
  return spawns;
}
