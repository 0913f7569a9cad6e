import assert from "node:assert/strict";
import { jsonLines, moved, usage } from "../../tests/support/events.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { findSession, sessionName } from "./find_session.ts";

const LOG = ".downshift/events.jsonl";
const filler = (make) =>
  Array.from({ length: 600 }, (_, index) => make(`${index}`, { session_id: "other", at: 5 }));

Deno.test("the latest session is found whole, across other sessions' records and a rotation", () => {
  using scratch = new Scratch();
  scratch.write(`${LOG}.2001`, jsonLines([...filler(moved), moved("a"), ...filler(moved)]));
  for (const after of [[], filler(usage)]) {
    scratch.write(LOG, jsonLines([usage("a"), moved("b"), ...after]));
    assert.deepEqual(findSession(scratch.state).run.spawns.map(({ tokens }) => tokens), [
      1000,
      undefined,
    ]);
  }
});

Deno.test("a prefix must have eight digits and fit one session", async () => {
  using scratch = new Scratch();
  scratch.write(
    LOG,
    jsonLines(["abcdef0123", "abcdef0145"].map((id) => moved(id, { session_id: id }))),
  );
  const find = async (word) =>
    findSession(scratch.state, { name: await sessionName(word) }).run?.id;
  assert.equal(await find("abcdef014"), "abcdef0145");
  assert.equal(await find("abcdef0"), undefined);
  await assert.rejects(find("abcdef01"), /starts 2 sessions/);
});
