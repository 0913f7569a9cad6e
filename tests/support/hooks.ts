import assert from "node:assert/strict";
import { wire } from "../../adapters/claude-code/wire.ts";
import { CATALOG } from "./codex.ts";
import { LOOK_UP } from "./tasks.ts";

/** The payload of a look-up that Claude Code's command hook would move from Opus to Haiku. */
export function lookUpPayload({ project }, fields = {}) {
  const spawn = {
    ...LOOK_UP,
    model: "claude-opus-5-6",
    cwd: project,
    sessionId: "session",
    callId: crypto.randomUUID(),
  };
  return { ...wire.sample(spawn), ...fields };
}

/** Sends that look-up through the built hook, which must exit with 0. Gives the model written, if any. */
export async function routeLookUp(scratch, fields) {
  const { code, stdout, stderr } = await scratch.run(["claude-code"], {
    stdin: lookUpPayload(scratch, fields),
  });
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout).hookSpecificOutput?.updatedInput.model;
}

/** Gives each harness that needs one a list of models, so that every hook routes. */
export function offerModels(scratch) {
  scratch.write(".codex/models_cache.json", CATALOG);
  scratch.write(".downshift/session-models.json", {
    copilot: ["claude-haiku-4.5", "claude-sonnet-5.5", "claude-opus-5.5"],
    cursor: ["composer-2.5", "claude-sonnet-5-5-high", "claude-opus-5-thinking-high"],
    kirocrew: ["claude-haiku-4.5", "claude-sonnet-5.5", "claude-opus-5.5"],
  });
}
