import assert from "node:assert/strict";
import { isSpawnTool, parseSpawnCall } from "./spawn_call.ts";

Deno.test("ciphertext is never a prompt: the name and the role stand in for it", () => {
  for (const message of [`gAAAAA${"B".repeat(800)}`, "gAAAAAshort", "QUJD".repeat(50)]) {
    assert.deepEqual(
      parseSpawnCall({ task_name: "find_tax", agent_type: "explorer", message }).task,
      {
        prompt: undefined,
        description: "find tax",
        agentType: "explorer",
      },
    );
  }
});

Deno.test("plain text is read from a message or from items", () => {
  assert.equal(parseSpawnCall({ task_name: "a", message: "Find it" }).task.prompt, "Find it");
  const items = [{ type: "text", text: "Find" }, { type: "text", text: "it" }, { type: "image" }];
  assert.equal(parseSpawnCall({ items }).task.prompt, "Find\nit");
});

Deno.test("the newer tool forks unless told not to, and the older only when told to", () => {
  const calls = [
    { task_name: "a" },
    { task_name: "a", fork_turns: "3" },
    { task_name: "a", fork_turns: "None" },
    { message: "a" },
    { message: "a", fork_context: true },
  ];
  assert.deepEqual(calls.map((call) => parseSpawnCall(call).isFork), [
    true,
    true,
    false,
    false,
    true,
  ]);
});

Deno.test("an MCP server's tool of the same name is not Codex's", () => {
  const names = ["spawn_agent", "collaborationspawn_agent", "mcp__crew__spawn_agent", "wait_agent"];
  assert.deepEqual(names.filter(isSpawnTool), names.slice(0, 2));
});
