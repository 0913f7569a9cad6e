import assert from "node:assert/strict";
import { advise } from "./advice.ts";

function adviceFor(settings, variables = {}) {
  const read = (path) => path.endsWith("/settings.json") ? JSON.stringify(settings) : undefined;
  const env = (name) => variables[name];
  const advice = advise({ home: "/home", plugin: true, env, read, list: () => [] });
  return advice.map(({ level, message }) => `${level}: ${message}`).join("\n");
}

Deno.test("ordinary settings need no advice", () => {
  assert.equal(adviceFor({ env: { EDITOR: "vi" } }), "");
  assert.equal(adviceFor(undefined), "");
});

Deno.test("what stops all routing is a problem, in the settings or the environment", () => {
  assert.match(adviceFor({ disableAllHooks: true }), /^problem: .*disableAllHooks/);
  assert.match(adviceFor({ env: { CLAUDE_CODE_USE_VERTEX: 1 } }), /^problem: .*cloud provider/);
  assert.match(adviceFor({}, { CLAUDE_CODE_SUBAGENT_MODEL_FORCE: "1" }), /^problem: .*_FORCE/);
});

Deno.test("a disabled plugin is noted", () => {
  assert.match(adviceFor({ enabledPlugins: { "downshift@skills-dir": false } }), /^note: .*auto/);
});
