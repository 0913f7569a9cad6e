import assert from "node:assert/strict";
import * as fc from "fast-check";
import { wire } from "../../../adapters/claude-code/wire.ts";
import { Scratch } from "../../../tests/support/scratch.ts";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../../../tests/support/tasks.ts";
import { decide } from "../../core/decide.ts";
import { tierRank, TIERS } from "../../core/catalog/tier.ts";
import { COMPLEXITIES, RISKS } from "../../core/classify/classification.ts";
import { loadContext } from "../../hook/load_context.ts";
import { parsePolicy } from "./policy_file.ts";

const path = "/project/.downshift/policy.json";

Deno.test("an invalid policy is refused, with the field at fault", () => {
  const faults = {
    '{ "min_tier": "huge" }': /"min_tier" must be small or mid or frontier/,
    '{ "min_teir": "mid" }': /unknown field "min_teir"/,
    '{ "min_tier_by_risk": { "money": "mid" } }': /unknown field "money"/,
    '{\n"version": 1\n"min_tier": "mid" }': /not valid JSON, from line 3/,
  };
  for (const [text, message] of Object.entries(faults)) {
    assert.throws(() => parsePolicy({ path, text }), message);
  }
});

const tier = fc.constantFrom(...TIERS);
const floors = (keys) => fc.dictionary(fc.constantFrom(...keys), tier, { maxKeys: 3 });
const policyText = fc.record({
  version: fc.constant(1),
  min_tier: tier,
  min_tier_by_class: floors(COMPLEXITIES),
  min_tier_by_risk: floors(RISKS),
}, { requiredKeys: ["version"] }).map((policy) => JSON.stringify(policy, null, 2));

/** Cuts the file short, or replaces up to four characters. Removing a whole rule would be an edit. */
const damage = fc.tuple(
  fc.nat(),
  fc.oneof(fc.nat(4), fc.constant(Infinity)),
  fc.string({ maxLength: 1 }),
)
  .map(([place, length, put]) => (text) => {
    const at = place % text.length;
    return text.slice(0, at) + put + text.slice(at + length);
  });

function childRank(scratch, { task, text }) {
  const sources = { capabilities: wire.capabilities, env: scratch.getEnv };
  const context = loadContext(scratch.state, { ...sources, policyFiles: [{ path, text }] });
  const offered = ["haiku", "sonnet", "opus"].map((id) => ({ id }));
  const facts = { model: { id: "opus", origin: "inherited" }, offered };
  const { change, target, current } = decide({ task, facts }, context);
  return tierRank((change?.model ? target : current).tier);
}

Deno.test("no damage to the project's policy or the user's lowers a child's tier", async () => {
  using scratch = new Scratch();
  const tasks = fc.constantFrom(LOOK_UP, IMPLEMENTATION, AUTH_REDESIGN);
  await fc.assert(
    fc.property(policyText, policyText, damage, tasks, (own, text, spoil, task) => {
      scratch.write(".downshift/policy.json", own);
      const intact = childRank(scratch, { task, text });
      assert.ok(childRank(scratch, { task, text: spoil(text) }) >= intact);
      scratch.write(".downshift/policy.json", spoil(own));
      assert.ok(childRank(scratch, { task, text }) >= intact);
    }),
    { seed: 11, numRuns: 400 },
  );
});

Deno.test("a backslash, which takes the full parser, changes neither a policy nor its fault", async () => {
  const key = fc.constantFrom("agent", "Agent", "contains", "tier", "keep", "comment", "__proto__");
  const value = fc.constantFrom(
    '"mid"',
    '"a:b"',
    '"a//b,]"',
    '/* "x": */ true',
    '":"',
    "true",
    '"\\u003a"',
    '{"x":1}',
  );
  const rule = fc.array(fc.tuple(key, value), { maxLength: 3 })
    .map((fields) => `{${fields.map(([key, value]) => `"${key}" :${value}`)}}`);
  const read = (text) => {
    try {
      return parsePolicy({ path, text });
    } catch (error) {
      // Of two faults in one rule, either may be named.
      return error.message.replace(/(rule 1).*/, "$1");
    }
  };
  await fc.assert(
    fc.property(rule, fc.constantFrom("", '"$schema":"a://b",', '"rules":[],'), (rule, before) => {
      const text = `{${before}"rules":[${rule},]}`;
      assert.deepEqual(read(text), read(`${text} // \\`));
    }),
    { seed: 5, numRuns: 1500 },
  );
});
