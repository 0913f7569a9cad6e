import assert from "node:assert/strict";
import { joinNotices, NoticeBatch } from "./notices.ts";

Deno.test("notices that come together, or while the parent still writes, make one line", () => {
  const [shown, timers] = [[], new Set()];
  const host = {
    show: (line) => shown.push(line),
    after: (_ms, run) => timers.add(run) && { cancel: () => timers.delete(run) },
  };
  const wait = () => [...timers].forEach((run) => run());
  const batch = new NoticeBatch();
  const release = batch.hold();
  batch.add("downshift: a", host);
  wait();
  release();
  batch.add("downshift: b", host);
  batch.add(undefined, host);
  wait();
  batch.add("downshift: c", host);
  batch.flush();
  wait();
  assert.deepEqual(shown, ["downshift: a; b", "downshift: c"]);
});

Deno.test("a long batch is cut short, and says where the rest is", () => {
  assert.match(joinNotices([..."abcdefgh"]), /^downshift: a; .*; f; and 2 more.*downshift session/);
});
