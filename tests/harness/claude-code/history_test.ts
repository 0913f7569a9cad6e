import assert from "node:assert/strict";
import { LOOK_UP } from "../../support/tasks.ts";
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

Deno.test("replay finds a workflow's agent and a forked skill, and every token", async () => {
  using home = new ClaudeHome();
  const skill = `---\nname: scout\ndescription: Looks\ncontext: fork\n---\n${LOOK_UP.prompt}\n`;
  home.write("project/.claude/skills/scout/SKILL.md", skill);
  const script = `export const meta = { name: "one", description: "One agent" }
return await agent(${JSON.stringify(LOOK_UP.prompt)}, { model: "sonnet" })`;
  const { parents, children } = await home.converse({
    parent: [[call("Skill", { skill: "scout" })], [call("Workflow", { script })]],
    args: ["--allowedTools", "Skill,Workflow"],
  });
  const tokens = (requests) =>
    requests.flatMap(({ usage }) => Object.values(usage)).reduce((sum, count) => sum + count);
  const { usage, list } = JSON.parse((await home.run(["replay", "--json", "--list"])).stdout);
  assert.deepEqual([usage.main.tokens, usage.children.tokens], [tokens(parents), tokens(children)]);
  assert.deepEqual(list.map((one) => [one.agent_type, one.outcome === "moved_down"]), [
    ["general-purpose", true],
    ["workflow-subagent", false],
  ]);
});
