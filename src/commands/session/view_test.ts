import assert from "node:assert/strict";
import * as fc from "fast-check";
import { held, ledgerOf, moved, START, usage } from "../../../tests/support/events.ts";
import { Scratch } from "../../../tests/support/scratch.ts";
import { summariseRun } from "../../ledger/session.ts";
import { visibleWidth } from "../../system/terminal/layout.ts";
import { monitorView } from "./dsmon.ts";
import { sessionView } from "./view.ts";

function sceneOf(now = START) {
  using scratch = new Scratch();
  const records = Array.from({ length: 40 }, (_, index) => [
    (index % 2 ? moved : held)(`${index}`, { at: START + index }),
    usage(`${index}`),
  ]);
  const { runs } = ledgerOf([...records.flat(), moved("other", { session_id: "other" })]);
  return { runs, now, session: summariseRun(runs[0], { state: scratch.state, now }) };
}

Deno.test("both live views fit any screen from 30 by 12, and the tree keeps its latest row", async () => {
  const scene = sceneOf();
  const screens = fc.record({
    columns: fc.integer({ min: 30, max: 130 }),
    rows: fc.integer({ min: 12, max: 60 }),
  });
  await fc.assert(
    fc.property(screens, (screen) => {
      const tree = sessionView(scene.session, { ...scene, screen });
      for (const lines of [tree, monitorView({ ...scene, screen })]) {
        assert.ok(lines.length <= screen.rows, lines.join("\n"));
        assert.ok(lines.every((line) => visibleWidth(line) <= screen.columns), lines.join("\n"));
      }
      assert.match(tree.join("\n"), /40 .*haiku.*✓.*1k/);
    }),
    { seed: 1 },
  );
});

Deno.test("a session is idle after five quiet minutes", () => {
  const titleAfter = (minutes) => {
    const scene = sceneOf(START + minutes * 60_000);
    return sessionView(scene.session, { ...scene, screen: { columns: 80, rows: 24 } })[0];
  };
  assert.match(titleAfter(5), /active/);
  assert.match(titleAfter(7), /idle, 6m ago/);
});
