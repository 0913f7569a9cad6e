import assert from "node:assert/strict";
import {
  control,
  ended,
  held,
  ledgerOf,
  MINUTE,
  moved,
  START,
} from "../../tests/support/events.ts";
import { markTask, sketchTask } from "../store/log/task_sketch.ts";
import { findRepeats } from "./repeats.ts";

const BRIEF = "Read the module, list every exported function with its callers, and report which " +
  "ones have tests. Keep the answer under two hundred words, and change nothing. Module:";
const TAX = { description: "Survey tax", prompt: `${BRIEF} tax` };
const CART = { description: "Survey cart", prompt: `${BRIEF} cart` };
const OTHER = {
  description: "Rename flag",
  prompt: "Rename verbose to loud throughout the parser",
};

const given = (task, minutes) => ({
  at: START + minutes * MINUTE,
  task_sketch: sketchTask(task, "salt"),
  task_marks: markTask(task, "salt"),
});
const pairs = (records) =>
  [...findRepeats(ledgerOf(records).runs[0])].map((pair) =>
    pair.map(({ decision }) => decision.call).join()
  );

Deno.test("a task given again after any end is a repeat, in either arm and however late", () => {
  for (const decide of [moved, control]) {
    for (const child_status of ["completed", "error", "stopped"]) {
      const first = [decide("a", given(TAX, 0)), ended("a", { child_status })];
      assert.deepEqual(pairs([...first, moved("b", given(OTHER, 2)), moved("c", given(TAX, 50))]), [
        "a,c",
      ]);
    }
  }
});

Deno.test("neither a copy started before the end nor a sibling from one template is a repeat", () => {
  const first = [moved("a", given(TAX, 0)), ended("a")];
  assert.deepEqual(pairs([...first, moved("b", given(TAX, 0.5)), moved("c", given(CART, 5))]), []);
});

Deno.test("a spawn that the hook held as a repeat is tied to the likeliest moved one", () => {
  const reworded = { description: "Again", prompt: `The last answer missed half. ${TAX.prompt}` };
  assert.deepEqual(
    pairs([
      ...[moved("a", given(TAX, 0)), ended("a"), moved("b", given(OTHER, 0.5)), ended("b")],
      held("c", { ...given(reworded, 5), reason_codes: ["HELD_REDO"] }),
    ]),
    ["a,c"],
  );
});
