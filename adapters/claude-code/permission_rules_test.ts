import assert from "node:assert/strict";
import { ALIASES } from "./aliases.ts";
import { ruledModels } from "./permission_rules.ts";

Deno.test("a rule on a model names its family", () => {
  const rules = ["Agent(model:haiku)", "Task(model: claude-opus-*)"];
  assert.deepEqual(ruledModels(rules), ["haiku", "opus"]);
});

Deno.test("a rule that any rewrite could match names every model", () => {
  assert.deepEqual(ruledModels(["Agent(model:*)"]), ALIASES);
  assert.deepEqual(ruledModels(["Agent(effort:max)"]), ALIASES);
});

Deno.test("a rule that no rewrite affects names none", () => {
  assert.deepEqual(
    ruledModels(["Agent", "Agent(Explore)", "Agent(kit:opus)", "Bash(model:*)"]),
    [],
  );
});
