import assert from "node:assert/strict";
import { offeredAliases } from "./aliases.ts";

const offered = (variables, available?) =>
  offeredAliases((name) => variables[name], { available }).map(({ id }) => id);

Deno.test("Anthropic's API is offered the four aliases", () => {
  assert.deepEqual(offered({ CLAUDE_CODE_USE_BEDROCK: "0" }), ["haiku", "sonnet", "opus", "fable"]);
});

Deno.test("a cloud provider is offered only the aliases that the user has mapped", () => {
  const runs = "us.anthropic.claude-haiku-4-5-20251001-v1:0";
  const variables = { CLAUDE_CODE_USE_BEDROCK: "true", ANTHROPIC_DEFAULT_HAIKU_MODEL: runs };
  assert.deepEqual(offeredAliases((name) => variables[name]), [{ id: "haiku", runs }]);
});

Deno.test("availableModels admits an alias by its name or by a model of its family", () => {
  assert.deepEqual(offered({}, ["opus[1m]", "claude-haiku-4-5"]), ["haiku", "opus"]);
  assert.deepEqual(offered({}, []), []);
});

Deno.test("availableModels judges a remapped alias by the model behind it", () => {
  const variables = { ANTHROPIC_DEFAULT_HAIKU_MODEL: "claude-haiku-4-5-20251001" };
  assert.deepEqual(offered(variables, ["claude-haiku-4-5"]), ["haiku"]);
  assert.deepEqual(offered(variables, ["claude-haiku-5-5"]), []);
});

Deno.test("an alias steps down to the newest version that the settings allow, or is left out", () => {
  const haiku = (limits) =>
    offeredAliases(() => undefined, limits).find(({ id }) => id === "haiku");
  const older = { id: "haiku", runs: "claude-haiku-4-5" };
  assert.deepEqual(haiku({ denied: ["claude-haiku-5"] }), older);
  assert.deepEqual(haiku({ available: ["haiku", "haiku-4-5"] }), older);
  assert.deepEqual(haiku({ available: ["claude-haiku-5"] }), { id: "haiku", runs: undefined });
  assert.equal(haiku({ available: ["claude-haiku-5"], isExact: true }), undefined);
  assert.equal(haiku({ available: ["route/claude-haiku-5-5"] }), undefined);
  assert.equal(haiku({ available: ["haiku"], denied: [" Haiku"] }), undefined);
});
