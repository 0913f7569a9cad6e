import assert from "node:assert/strict";
import { kindName } from "../../commands/feedback/describe.ts";
import { classify } from "../classify/classify.ts";
import { FEATURE_NAMES } from "../classify/features.ts";
import { FEATURE_LAYOUT, FIRST_KIND, ODDS } from "./corrections.ts";

const LAYOUTS = {
  1: `above_small_logit frontier_logit risk_logit name_only length locate explore report run verify
    research tidy docs test edit implement fix diagnose review design judge restructure migrate
    optimise symptom logic systems read_only`,
};

Deno.test("the vector's entries do not change without its layout version", () => {
  assert.deepEqual(FEATURE_NAMES, LAYOUTS[FEATURE_LAYOUT].split(/\s+/));
  assert.equal(FEATURE_NAMES[ODDS], "above_small_logit");
  assert.equal(FEATURE_NAMES[FIRST_KIND], "locate");
});

Deno.test("a task's kind is its strongest, or other where it shows none", () => {
  assert.equal(kindName(classify({ prompt: "Review the pull request" }).features), "review");
  assert.equal(kindName(FEATURE_NAMES.map(() => 0)), "other");
});
