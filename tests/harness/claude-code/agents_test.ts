import assert from "node:assert/strict";
import { LOOK_UP } from "../../support/tasks.ts";
import { delegate, finish, requestsFor } from "./claude.ts";
import { testBothWays, testVia, until } from "./ways_in.ts";

const file = (yaml) => `---\n${yaml}\n---\nLook around.\n`;
const agent = (name, model?) =>
  file(`name: ${name}\ndescription: Looks around${model ? `\nmodel: ${model}` : ""}`);

/** Gives each agent type a look-up at once, and lists the families that they ran on. */
async function familiesOf(home, types, options = {}) {
  const tasks = types.map((_, index) => ({ ...LOOK_UP, prompt: `${LOOK_UP.prompt} (${index})` }));
  const calls = tasks.map((task, index) => delegate(task, { subagent_type: types[index] }));
  // The tasks are alike, so one that ended before another's spawn would make that a repeat.
  const started = new Set();
  const child = async (request) => {
    started.add(request.agentId);
    await until(() => started.size === types.length);
    return finish(request);
  };
  const run = await home.converse({ parent: [calls], child, ...options });
  return tasks.map((task) => requestsFor(run, task)[0]?.model.split("-")[1]);
}

testBothWays("of two files with one name, neither's pin is overridden", async (home) => {
  // Claude Code's choice follows the order of the folder, so each order is there once.
  for (const [name, models] of [["one", [undefined, "sonnet"]], ["two", ["sonnet", undefined]]]) {
    home.write(`.claude/agents/${name}/a.md`, agent(name, models[0]));
    home.write(`.claude/agents/${name}/b.md`, agent(name, models[1]));
  }
  assert.deepEqual((await familiesOf(home, ["one", "two"])).sort(), ["opus", "sonnet"]);
});

testBothWays("a worktree gets the main checkout's agents, policy and local rules", async (home) => {
  const git = (...args) =>
    home.run(["-c", "user.name=a", "-c", "user.email=a@b", ...args], { program: "git" });
  await git("init");
  await git("commit", "--allow-empty", "-m", "Start");
  await git("worktree", "add", home.path("tree"));
  home.write("project/.claude/agents/scout.md", agent("scout", "sonnet"));
  home.write("project/.claude/agents/free.md", agent("free"));
  home.write(".claude/agents/scout.md", agent("scout"));
  const cwd = home.path("tree");
  assert.deepEqual(await familiesOf(home, ["scout", "free"], { cwd }), ["sonnet", "haiku"]);

  home.write("project/.downshift/policy.json", { min_tier: "mid" });
  assert.deepEqual(await familiesOf(home, ["free"], { cwd }), ["sonnet"]);
  home.write("project/.downshift/policy.json", {});

  const permissions = { deny: ["Agent(model:haiku)"] };
  home.write("project/.claude/settings.local.json", { permissions });
  assert.deepEqual(await familiesOf(home, ["Explore"], { cwd }), ["opus"]);
});

testVia("mod", "a pin that a flag loads holds, though a namesake has none", async (home) => {
  for (const [folder, model] of [["dev", "sonnet"], [".claude/skills/kit", undefined]]) {
    home.write(`${folder}/.claude-plugin/plugin.json`, { name: "kit" });
    home.write(`${folder}/agents/scout.md`, agent("scout", model));
  }
  home.write("lib/.claude/agents/scout.md", agent("scout", "sonnet"));
  home.write(".claude/agents/scout.md", agent("scout"));
  const args = ["--add-dir", home.path("lib"), "--plugin-dir", home.path("dev")];
  assert.deepEqual(await familiesOf(home, ["scout", "kit:scout"], { args }), ["sonnet", "sonnet"]);
});

const FORMS = {
  flow: "{name: flow, description: d, model: sonnet}",
  indented: "  name: indented\n  description: d\n  model: sonnet",
  anchor: "name: anchor\ndescription: d\nx: &m sonnet\nmodel: *m",
  merge: "name: merge\ndescription: d\nx: &m {model: sonnet}\n<<: *m",
  twice: "name: twice\ndescription: d\nmodel: inherit\nmodel: sonnet",
  spaced: "name: spaced\ndescription: d\nmodel:\n\n  sonnet",
  explicit: "name: explicit\ndescription: d\n? model\n: !!str sonnet",
  invalid: "name: invalid\ndescription: Use: it <now>\nmodel: sonnet\ntools:\n\t- Read",
};

testBothWays("front matter is read as Claude Code reads it", async (home) => {
  for (const [name, yaml] of Object.entries(FORMS)) {
    home.write(`.claude/agents/${name}.md`, file(yaml));
    const free = yaml.replace(name, `free-${name}`).replace("sonnet", "inherit");
    home.write(`.claude/agents/.more/a/b/c/d/e/f/${name}.md`, file(free));
  }
  const names = Object.keys(FORMS);
  assert.deepEqual(await familiesOf(home, names), names.map(() => "sonnet"));
  const free = names.map((name) => `free-${name}`);
  assert.deepEqual(await familiesOf(home, free), names.map(() => "haiku"));
});

testBothWays("a plugin installed for one folder is not taken for its neighbour's", async (home) => {
  const install = (project, model?) => {
    home.write(`cache/${project}/.claude-plugin/plugin.json`, { name: "kit" });
    home.write(`cache/${project}/agents/scout.md`, agent("scout", model));
    home.write(`${project}/.claude/settings.json`, { enabledPlugins: { "kit@shop": true } });
    const installPath = home.path(`cache/${project}`);
    return { scope: "project", projectPath: home.path(project), installPath, version: project };
  };
  const source = { source: "github", repo: "example/shop" };
  home.write("shop/.claude-plugin/marketplace.json", {
    name: "shop",
    owner: { name: "x" },
    plugins: [{ name: "kit", source }],
  });
  home.write(".claude/plugins/known_marketplaces.json", {
    shop: { source, installLocation: home.path("shop"), lastUpdated: new Date().toISOString() },
  });
  const plugins = { "kit@shop": [install("p"), install("p2", "sonnet")] };
  home.write(".claude/plugins/installed_plugins.json", { version: 2, plugins });
  assert.deepEqual(await familiesOf(home, ["kit:scout"], { cwd: home.path("p2") }), ["sonnet"]);
  assert.deepEqual(await familiesOf(home, ["kit:scout"], { cwd: home.path("p") }), ["haiku"]);
});

testBothWays("the agents that a plugin's manifest lists are found", async (home) => {
  const agents = ["./deep.md", "./more/quick.md"];
  home.write(".claude/skills/any/.claude-plugin/plugin.json", { name: "kit", agents });
  home.write(".claude/skills/any/deep.md", agent("deep", "sonnet"));
  home.write(".claude/skills/any/more/quick.md", agent("quick"));
  assert.deepEqual(await familiesOf(home, ["kit:deep", "kit:quick"]), ["sonnet", "haiku"]);
});

testBothWays("an agent is found among many, and by a loose spelling", async (home) => {
  for (let n = 0; n < 600; n++) home.write(`.claude/agents/n${n}.md`, agent(`n${n}`));
  home.write(".claude/agents/scout.md", agent("Deep-Scout", "sonnet"));
  assert.deepEqual(
    await familiesOf(home, ["n599", "explore", "deep_scout"]),
    ["haiku", "haiku", "sonnet"],
  );
});
