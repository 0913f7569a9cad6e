import assert from "node:assert/strict";
import { ClaudeHome } from "./claude.ts";
import { call, say } from "./messages_api.ts";

Deno.test("setup --compact-at makes Claude Code compact earlier, until it is undone", async () => {
  using home = new ClaudeHome();
  const file_path = home.write("project/notes.txt", "notes");
  const usage = { input_tokens: 180_000, output_tokens: 5 };
  async function compacts() {
    const read = () => [call("Read", { file_path })];
    const summary = [say("<summary>Read the notes.</summary>")];
    await home.converse({ parent: [read(), { blocks: read(), usage }, summary] });
    const found = home.transcripts().includes('"compact_boundary"');
    Deno.removeSync(home.path(".claude/projects"), { recursive: true });
    return found;
  }
  await home.setUp(["--compact-at", "200k"]);
  assert.equal(await compacts(), true);
  await home.setUp(["--undo"]);
  assert.equal(await compacts(), false);
});
