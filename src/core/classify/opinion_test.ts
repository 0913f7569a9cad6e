import assert from "node:assert/strict";
import { secondOpinion } from "./opinion.ts";

const ruling = (tier, codes = [], risks = []) => ({ tier, codes, risks });
const SMALL = { bayesMid: -5, bayesFrontier: -9 };

Deno.test("secondOpinion() suggests a higher tier, with its lead over the next", () => {
  const scores = { bayesMid: Math.log(2), bayesFrontier: Math.log(7) };
  assert.deepEqual(secondOpinion(scores, ruling("mid")), { tier: "frontier", margin: 0.5 });
});

Deno.test("secondOpinion() is silent where it agrees or would go lower", () => {
  assert.equal(secondOpinion(SMALL, ruling("small")), undefined);
  assert.equal(secondOpinion(SMALL, ruling("mid")), undefined);
});

Deno.test("secondOpinion() suggests small only for a task with no signal and no risk", () => {
  assert.equal(secondOpinion(SMALL, ruling("mid", ["NO_SIGNAL"])).tier, "small");
  assert.equal(secondOpinion(SMALL, ruling("mid", ["NO_SIGNAL"], ["secret"])), undefined);
  assert.equal(secondOpinion(SMALL, ruling("mid", ["UNSUPPORTED_LANGUAGE"])), undefined);
});
