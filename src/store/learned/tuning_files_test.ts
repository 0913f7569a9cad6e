import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Scratch } from "../../../tests/support/scratch.ts";
import { IMPLEMENTATION } from "../../../tests/support/tasks.ts";
import { correctionFile, EPOCH_CSV, labelsOf } from "../../../tests/support/tuning.ts";
import { buildMemory } from "../../commands/feedback/actions.ts";
import { parseIndex } from "../../commands/models/parse_index.ts";
import { FEATURE_LAYOUT } from "../../core/advisors/corrections.ts";
import { decide } from "../../core/decide.ts";
import { defaultContext } from "../../core/route/context.ts";
import { DEFAULT_SETTINGS } from "../settings/settings.ts";
import { loadTuning } from "./tuning_files.ts";

const labels = labelsOf("features", "frontier");
const FILES = {
  "weights.json": correctionFile(labels),
  "adapt-memory.json": { feature_layout: FEATURE_LAYOUT, shapes: buildMemory(labels) },
  "scores.json": { indexes: [{ ...parseIndex(EPOCH_CSV, ""), imported_at: "2026-01-01" }] },
};

function loaded(name, content) {
  using scratch = new Scratch();
  scratch.write(`.downshift/${name}`, content);
  return loadTuning(scratch.state, DEFAULT_SETTINGS);
}

const isLoaded = (tuning) => Object.values(tuning).some(Boolean);

/** Copies a value with its nth part, counted from the top, replaced. */
function damaged(file, { place, value }) {
  let seen = 0;
  return JSON.stringify(file, (_, part) => seen++ === place ? value : part) ?? "";
}

Deno.test("a file is read with a BOM and CRLF, and not when it is cut short", () => {
  for (const [name, file] of Object.entries(FILES)) {
    const text = JSON.stringify(file, null, 2);
    assert.ok(isLoaded(loaded(name, `\ufeff${text.replaceAll("\n", "\r\n")}`)), name);
    assert.ok(!isLoaded(loaded(name, text.slice(0, -2))), name);
  }
});

Deno.test("no damage to a file can keep a spawn from being decided", async () => {
  const offered = ["haiku", "sonnet", "opus"].map((id) => ({ id }));
  const facts = { model: { id: "opus", origin: "inherited" }, offered };
  const context = { ...defaultContext("claude-code"), settings: DEFAULT_SETTINGS };
  const value = fc.constantFrom(undefined, null, 0, true, "", "text", [], [null], {}, { a: 1 });
  const damage = fc.record({ place: fc.nat(50), value });
  await fc.assert(
    fc.property(fc.constantFrom(...Object.keys(FILES)), damage, (name, damage) => {
      const tuning = loaded(name, damaged(FILES[name], damage));
      const { tier } = decide({ task: IMPLEMENTATION, facts }, {
        ...context,
        tuning: () => tuning,
      });
      assert.ok(tier === "mid" || (tier === "frontier" && tuning.active));
    }),
    { seed: 1, numRuns: 400 },
  );
});

Deno.test("a process that stays up sees weights replaced, and then removed", () => {
  using scratch = new Scratch();
  const active = () => loadTuning(scratch.state, DEFAULT_SETTINGS).active;
  for (const held_back of [0.1, 0.3]) {
    scratch.state.write("weights.json", JSON.stringify({ ...FILES["weights.json"], held_back }));
    assert.equal(active().held_back, held_back);
  }
  scratch.state.remove("weights.json");
  assert.equal(active(), undefined);
});
