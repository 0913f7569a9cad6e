import assert from "node:assert/strict";
import { classified, routed } from "../../../tests/support/routing.ts";
import { scoreAdvisor } from "./score_path.ts";

const index = (haiku, sonnet, opus) => (
  { "claude-haiku ": haiku, "claude-sonnet ": sonnet, "claude-opus ": opus, "claude-fable ": opus }
);
const STRONG_HAIKU = index(50, 20, 55);
const WEAK_SONNET = index(20, 25, 55);
const ON_SONNET = { model: { id: "sonnet", origin: "inherited" } };

function scored(task, indexes, { isOptedIn = true, ...options } = {}) {
  return routed(task, { ...options, advisors: [scoreAdvisor({ indexes, isOptedIn })] });
}

Deno.test("the cheapest model with 60% of the range is recorded for a mid task, and not used", () => {
  const { notes, change } = scored("mid", [STRONG_HAIKU], { isOptedIn: false });
  assert.deepEqual([notes.score_would, notes.score_differs, change.model], [
    "haiku",
    true,
    "sonnet",
  ]);
  assert.ok(notes.score_would_cost_ratio < 1);
});

Deno.test("once opted in, the pick is used", () => {
  const { change, reasons } = scored("mid", [STRONG_HAIKU]);
  assert.equal(change.model, "haiku");
  assert.ok(reasons.includes("SCORE_ROUTED"));
  assert.equal(scored("mid", [WEAK_SONNET]).change.model, undefined);
});

Deno.test("a pick that agrees with the tiers claims nothing", () => {
  const { notes, reasons } = scored("small", [STRONG_HAIKU]);
  assert.ok(!notes.score_differs && !reasons.includes("SCORE_ROUTED"));
});

Deno.test("a pick moves up only with the upshift setting", () => {
  assert.equal(scored("mid", [WEAK_SONNET], { facts: ON_SONNET }).change?.model, undefined);
  const settings = { explicitUpshift: true };
  assert.equal(scored("mid", [WEAK_SONNET], { facts: ON_SONNET, settings }).change.model, "opus");
});

Deno.test("the index that covers every candidate is the one used", () => {
  const partial = { "claude-haiku ": 1, "claude-opus ": 2 };
  assert.equal(scored("mid", [partial]).notes, undefined);
  assert.equal(scored("mid", [partial, STRONG_HAIKU]).notes.score_would, "haiku");
});

Deno.test("it abstains on complex, risky or lifted tasks, one candidate and an unsure move up", () => {
  const cases = [
    ["frontier"],
    [classified("mid", { risks: ["secret"] })],
    ["small", { context: { policy: { version: 1, min_tier: "mid" } } }],
    ["mid", { facts: { offered: [{ id: "haiku" }] } }],
    [classified("mid", { confident: false }), { facts: ON_SONNET }],
  ];
  for (const [task, options] of cases) {
    assert.equal(scored(task, [WEAK_SONNET], options).notes, undefined);
  }
});
