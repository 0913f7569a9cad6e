import assert from "node:assert/strict";
import { correctionFile, labelsOf } from "../../../tests/support/tuning.ts";
import { SHIPPED_WEIGHTS } from "../../core/classify/weights.ts";
import { runTrial } from "./trial.ts";

const labels = labelsOf("fixes", "frontier");
const lifting = { id: "lifting", ...correctionFile(labels) };
const idle = { id: "idle", ...correctionFile([]) };
const words = { id: "words", words: SHIPPED_WEIGHTS };
const predicted = (tier) =>
  labels.map((label) => ({ ...label, predictions: [{ weights: "words", tier }] }));

Deno.test("corrections are judged on the held-back share and on later labels", () => {
  const trial = runTrial({ candidate: lifting }, { labels });
  assert.deepEqual([trial.labels, trial.candidate.right, trial.refusal], [6, 6, undefined]);
  const later = labels.map((label) => ({ ...label, labelledAt: "2026-07-01T00:00:00.000Z" }));
  assert.equal(runTrial({ candidate: lifting }, { labels: later }).labels, 30);
});

Deno.test("a candidate that is too low more often than the weights in force is refused", () => {
  assert.match(runTrial({ candidate: idle, current: lifting }, { labels }).refusal, /less safe/);
  assert.equal(runTrial({ candidate: idle }, { labels }).refusal, undefined);
});

Deno.test("a candidate that is too low as often, but by more, is refused", () => {
  const onMid = predicted("small").filter(({ tier }) => tier === "mid");
  assert.match(runTrial({ candidate: words }, { labels: onMid }).refusal, /gives small/);
});

Deno.test("word-level weights are judged only where a hook logged their tier", () => {
  assert.match(runTrial({ candidate: words }, { labels }).refusal, /0 held-back labels/);
  const trial = runTrial({ candidate: words }, { labels: predicted("frontier") });
  assert.equal(trial.candidate.right, 30);
});

Deno.test("labels on tasks that never move are no evidence", () => {
  const held = labels.map((label) => ({ ...label, held: true }));
  assert.equal(runTrial({ candidate: lifting }, { labels: held }).labels, 0);
});
