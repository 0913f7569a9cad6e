import { Scratch } from "../../support/scratch.ts";
import { assertRouted, hookCall } from "../hook_callers.ts";
import { interleave, printTimings } from "../measure.ts";

export const title = "a spawn under 200 rules, of which none matches";

const KINDS = [
  (n) => ({ agent: `team-${n}-*`, tier: "small" }),
  (n) => ({ contains: `the legacy service ${n}`, keep: true }),
  (n) => ({ agent: `*-reviewer-${n}`, override_pin: true }),
  (n) => ({ agent: `*-{lint,docs}-${n}*`, contains: `package ${n}`, tier: "mid" }),
];
const RULES = Array.from({ length: 200 }, (_, n) => KINDS[n % KINDS.length](n));

export async function run({ quick }) {
  using none = new Scratch();
  using empty = new Scratch();
  using many = new Scratch();
  empty.write("project/.downshift/policy.json", { rules: [] });
  many.write(
    "project/.downshift/policy.json",
    `// Our rules\n${JSON.stringify({ rules: RULES }, null, 2)}`,
  );
  const timings = await interleave({
    "hook, no policy": await hookCall(none, "claude-code"),
    "hook, no rules": await hookCall(empty, "claude-code"),
    "hook, 200 rules": await hookCall(many, "claude-code"),
  }, { rounds: quick ? 40 : 300 });
  for (const scratch of [none, empty, many]) assertRouted(scratch.events());
  printTimings(timings, (name) => name.includes("200") ? "hook, no rules" : "hook, no policy");
}
