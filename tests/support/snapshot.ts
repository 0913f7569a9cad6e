import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "../../src/tasks/run.ts";

/** Compares a value with `tests/snapshots/NAME.json`, or records it there under UPDATE_SNAPSHOTS. */
export function assertSnapshot(name, value) {
  const path = join(ROOT, "tests", "snapshots", `${name}.json`);
  const text = `${JSON.stringify(value, null, 2)}\n`;
  if (Deno.env.get("UPDATE_SNAPSHOTS")) Deno.writeTextFileSync(path, text);
  assert.deepEqual(JSON.parse(text), JSON.parse(Deno.readTextFileSync(path)));
}
