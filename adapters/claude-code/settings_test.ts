import assert from "node:assert/strict";
import { ALIASES } from "./aliases.ts";
import { configuredModel, mergeSettings, ruledModels } from "./settings.ts";

const levels = (personal, managed = []) => [
  ...managed.map((values) => ({ path: "managed.json", source: "managed", values })),
  ...personal.map((values) => ({ path: "own.json", source: "personal", values })),
];

Deno.test("the deny and ask rules of all levels add up", () => {
  const personal = [{ permissions: { ask: ["Agent(model:opus)"], allow: ["Agent(model:a)"] } }];
  const managed = [{ permissions: { deny: ["Agent(model:haiku)"] } }];
  const { rules } = mergeSettings(levels(personal, managed));
  assert.deepEqual(rules, ["Agent(model:haiku)", "Agent(model:opus)"]);
});

Deno.test("lists of available models add up, unless the organisation has one", () => {
  const personal = [{ availableModels: ["haiku"] }, { availableModels: ["opus"] }];
  assert.deepEqual(mergeSettings(levels(personal)).available, ["haiku", "opus"]);
  const managed = [{ availableModels: ["sonnet"] }];
  assert.deepEqual(mergeSettings(levels(personal, managed)).available, ["sonnet"]);
});

Deno.test("only the organisation can deny a model", () => {
  const { denied } = mergeSettings(levels([{ deniedModels: ["opus"] }], [{ deniedModels: ["a"] }]));
  assert.deepEqual(denied, ["a"]);
});

Deno.test("a list of another type is named with its file", () => {
  const [{ message }] = mergeSettings(levels([], [{ deniedModels: "haiku" }])).unreadable;
  assert.equal(message, 'managed.json: "deniedModels" is not a list of strings');
});

Deno.test("the configured model is the variable's, or else the strongest file's", () => {
  const guess = (settings, { variable, mode } = {}) =>
    configuredModel(levels(settings), { env: () => variable, mode });
  assert.equal(guess([{}, { model: "sonnet" }, { model: "opus" }]), "sonnet");
  assert.equal(guess([{ model: "sonnet" }], { variable: "opus" }), "opus");
  assert.equal(guess([{ model: "opusplan" }]), "sonnet");
  assert.equal(guess([{ model: "opusplan" }], { mode: "plan" }), "opus");
  assert.equal(guess([{ model: "default" }, { model: "opus" }]), undefined);
});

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
