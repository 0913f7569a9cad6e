import assert from "node:assert/strict";
import { Scratch } from "../../tests/support/scratch.ts";
import { findPolicyFile, parsePolicy } from "./policy_file.ts";

const parse = (policy) => parsePolicy({ path: "policy.json", text: JSON.stringify(policy) });

Deno.test("findPolicyFile() takes the nearest policy, up to eight folders up", () => {
  using scratch = new Scratch();
  scratch.write("project/.downshift/policy.json", "outer");
  scratch.write("project/a/.downshift/policy.json", "inner");
  assert.equal(findPolicyFile(`${scratch.project}/a/b`).text, "inner");
  assert.equal(findPolicyFile(`${scratch.project}${"/x".repeat(8)}`).text, "outer");
  assert.equal(findPolicyFile(`${scratch.project}${"/x".repeat(9)}`), undefined);
});

Deno.test("parsePolicy() takes a tier in any letter case", () => {
  assert.equal(parse({ version: 1, min_tier: "Mid" }).min_tier, "mid");
});

Deno.test("parsePolicy() names an unknown field, tier, class or category", () => {
  assert.throws(() => parse({ version: 1, max_tier: "mid" }), /unknown field "max_tier"/);
  assert.throws(
    () => parse({ version: 1, min_tier: "huge" }),
    /"min_tier" must be small or mid or frontier/,
  );
  assert.throws(
    () => parse({ version: 1, min_tier_by_class: { HARD: "mid" } }),
    /unknown field "HARD"/,
  );
  assert.throws(
    () => parse({ version: 1, min_tier_by_risk: { money: "mid" } }),
    /unknown field "money"/,
  );
});
