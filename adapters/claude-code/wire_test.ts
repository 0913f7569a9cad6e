import assert from "node:assert/strict";
import { interpret } from "../../tests/support/interpret.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { wire } from "./wire.ts";

Deno.test("a null in a Claude Code payload reads as an absent field", async () => {
  using scratch = new Scratch();
  const tool_input = { prompt: "Look", model: null };
  const payload = { tool_name: "Agent", model: "opus", transcript_path: null, tool_input };
  const [{ facts }] = (await interpret(wire, { scratch, payload })).spawns;
  assert.deepEqual(facts.model, { id: "opus", origin: "inherited" });
});
