import assert from "node:assert/strict";
import { configuredModel, mergeSettings } from "./settings.ts";

const texts = (personal, managed = []) => ({
  personal: personal.map((settings) => JSON.stringify(settings)),
  managed: managed.map((settings) => JSON.stringify(settings)),
});

Deno.test("the deny and ask rules of all levels add up", () => {
  const personal = [{ permissions: { ask: ["Agent(model:opus)"], allow: ["Agent(model:a)"] } }];
  const managed = [{ permissions: { deny: ["Agent(model:haiku)"] } }];
  const { rules } = mergeSettings(texts(personal, managed));
  assert.deepEqual(rules, ["Agent(model:haiku)", "Agent(model:opus)"]);
});

Deno.test("lists of available models add up, unless the organisation has one", () => {
  const personal = [{ availableModels: ["haiku"] }, { availableModels: ["opus"] }];
  assert.deepEqual(mergeSettings(texts(personal)).availableModels, ["haiku", "opus"]);
  const managed = [{ availableModels: ["sonnet"] }];
  assert.deepEqual(mergeSettings(texts(personal, managed)).availableModels, ["sonnet"]);
});

Deno.test("a broken file leaves the facts incomplete only if it seems to hold a rule", () => {
  const isIncomplete = (text) => mergeSettings({ managed: [], personal: [text] }).incomplete;
  assert.equal(isIncomplete('{"permissions": {"deny": ["Agent(model:haiku)",]}}'), true);
  assert.equal(isIncomplete('{"theme": "dark",}'), false);
});

Deno.test("the configured model is the variable's, or else the strongest file's", () => {
  const guess = (settings, { variable, mode } = {}) =>
    configuredModel(texts(settings), { env: () => variable, mode });
  assert.equal(guess([{}, { model: "sonnet" }, { model: "opus" }]), "sonnet");
  assert.equal(guess([{ model: "sonnet" }], { variable: "opus" }), "opus");
  assert.equal(guess([{ model: "opusplan" }]), "sonnet");
  assert.equal(guess([{ model: "opusplan" }], { mode: "plan" }), "opus");
  assert.equal(guess([{ model: "default" }, { model: "opus" }]), undefined);
});
