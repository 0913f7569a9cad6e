import assert from "node:assert/strict";
import { wire } from "../../adapters/claude-code/wire.ts";
import { hashId } from "../../src/store/hash_id.ts";
import { held, jsonLines, moved } from "../support/events.ts";
import { Scratch } from "../support/scratch.ts";
import { LOOK_UP } from "../support/tasks.ts";

const LOG = ".downshift/events.jsonl";

Deno.test("a pause holds the session's spawns, even before its first, until it is resumed", async () => {
  using scratch = new Scratch();
  const spawn = { ...LOOK_UP, model: wire.capabilities.frontierModel, cwd: scratch.project };
  const delegate = (callId) =>
    scratch.run(["claude-code"], { stdin: wire.sample({ ...spawn, sessionId: "mine", callId }) });
  await scratch.run(["session", "--pause", "--session=mine"]);
  await delegate("first");
  assert.match((await scratch.run(["session"])).stdout, /· paused/);
  await scratch.run(["session", "--resume"]);
  await delegate("second");
  assert.deepEqual(scratch.events().map(({ state }) => state), ["paused", "switched"]);
});

Deno.test("the session is the flag's, else Claude Code's, else the latest", async () => {
  using scratch = new Scratch();
  const [named, current, latest] = await Promise.all(["named", "current", "latest"].map(hashId));
  scratch.write(
    LOG,
    jsonLines(
      [named, current, latest].map((session_id, index) =>
        moved(`${index}`, { session_id, at: index })
      ),
    ),
  );
  const chosen = async (args, env) =>
    JSON.parse((await scratch.run(["session", "--panel", ...args], { env })).stdout).session;
  const env = { CLAUDE_CODE_SESSION_ID: "current" };
  assert.equal(await chosen(["--session", named.slice(0, 8).toUpperCase()], env), named);
  assert.equal(await chosen([], env), current);
  assert.equal(await chosen([]), latest);
});

Deno.test("--why explains the latest decision's codes", async () => {
  using scratch = new Scratch();
  scratch.write(LOG, jsonLines([held("b", { at: 2 }), moved("a", { at: 1 })]));
  const { stdout } = await scratch.run(["session", "--why", "--detail"]);
  assert.match(stdout, /Subagent 2: held.*a risky task is never moved down \(HELD_RISK_DOWNSHIFT/s);
});

Deno.test("a session id in the log cannot name a file outside the pause folder", async () => {
  using scratch = new Scratch();
  const log = jsonLines([moved("a", { session_id: "../events.jsonl" })]);
  scratch.write(LOG, log);
  for (const flag of ["--pause", "--resume"]) {
    assert.equal((await scratch.run(["session", flag])).code, 1);
  }
  assert.equal(scratch.read(LOG), log);
});
