import assert from "node:assert/strict";
import { locateState } from "./locations.ts";

Deno.test("a ~ that no shell expanded means the home directory", () => {
  const env = { HOME: "/home/me", DOWNSHIFT_STATE_DIR: "~/state", DOWNSHIFT_EVENT_LOG: "~/a.log" };
  const { directory, moved } = locateState((name) => env[name]);
  assert.deepEqual([directory, moved["events.jsonl"]], ["/home/me/state", "/home/me/a.log"]);
});
