import assert from "node:assert/strict";
import { ended, ledgerOf, MINUTE, moved, START } from "../../tests/support/events.ts";
import { findRedos } from "./logged_spawn.ts";

const at = (minutes) => ({ at: START + minutes * MINUTE });
const failure = (
  call,
  child_status = "error",
) => [moved(call), ended(call, { child_status, ...at(2) })];
const redoMinutes = (records) =>
  [...findRedos(ledgerOf(records).runs[0]).values()].map(({ at }) => (at - START) / MINUTE);

Deno.test("the first spawn within ten minutes of a failure is its redo", () => {
  const spawns = [1, 12, 13].map((minutes) => moved(`at ${minutes}`, at(minutes)));
  assert.deepEqual(redoMinutes([...failure("a", "interrupted"), ...spawns]), [12]);
  assert.deepEqual(redoMinutes([...failure("a"), spawns[2]]), []);
});

Deno.test("a spawn redoes at most one failure", () => {
  assert.deepEqual(redoMinutes([...failure("a"), ...failure("b"), moved("c", at(3))]), [3]);
});

Deno.test("spawns without a session are never redos", () => {
  const records = [...failure("a"), moved("b", at(3))];
  assert.deepEqual(
    redoMinutes(records.map((record) => ({ ...record, session_id: undefined }))),
    [],
  );
});
