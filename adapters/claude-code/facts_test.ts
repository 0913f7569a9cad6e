import assert from "node:assert/strict";
import { agentDefinition } from "./agents.ts";
import { spawnFacts } from "./facts.ts";

const OPUS = "claude-opus-5-6[1m]";

/** Gives the model and effort of a spawn under Opus at high effort, each with its origin. */
async function outcome(call, { frontmatter, variables = {}, parent = OPUS, availableModels } = {}) {
  const { agentType = "general-purpose" } = call;
  const files = frontmatter
    ? [{ stem: "a", frontmatter: `name: ${agentType}\n${frontmatter}` }]
    : [];
  const { model, effort } = spawnFacts(call, {
    parent: { model: { id: parent, origin: "inherited" }, effort: "high" },
    ...await agentDefinition(agentType, files),
    settings: { rules: [], available: availableModels, unreadable: [] },
    env: (name) => variables[name],
  });
  return `${model.id} ${model.origin}, ${effort.level} ${effort.origin}`;
}

const preset = { CLAUDE_CODE_SUBAGENT_MODEL: "sonnet" };
const INHERITED = `${OPUS} inherited, high inherited`;

const CASES = {
  "a child inherits its parent's model and effort": [{}, {}, INHERITED],
  "another model starts at medium effort": [
    { model: "sonnet" },
    {},
    "sonnet call, medium inherited",
  ],
  "the parent's own alias keeps its effort": [{ model: "opus" }, {}, "opus call, high inherited"],
  "a call may name its effort": [{ effort: "max" }, {}, `${OPUS} inherited, max call`],
  "an agent file pins its model and effort": [
    { agentType: "scout" },
    { frontmatter: "model: sonnet\neffort: Low" },
    "sonnet pinned, low pinned",
  ],
  "a built-in agent may pin its model": [
    { agentType: "claude-code-guide" },
    {},
    "haiku pinned, medium inherited",
  ],
  "the default subagent model beats the parent's": [
    {},
    { variables: preset },
    "sonnet inherited, medium inherited",
  ],
  "Explore ignores the default subagent model": [
    { agentType: "Explore" },
    { variables: preset },
    INHERITED,
  ],
  "a fork ignores every other choice": [{ agentType: "fork", model: "haiku" }, {
    variables: preset,
  }, INHERITED],
  "a forced model beats the call's": [
    { model: "opus" },
    { variables: { ...preset, CLAUDE_CODE_SUBAGENT_MODEL_FORCE: "1" } },
    "sonnet pinned, medium inherited",
  ],
  "the effort variable beats the call's": [
    { effort: "low" },
    { variables: { CLAUDE_CODE_EFFORT_LEVEL: "MAX" } },
    `${OPUS} inherited, max pinned`,
  ],
  "Explore is capped at Opus": [
    { agentType: "Explore" },
    { parent: "claude-fable-5-2" },
    "opus inherited, medium inherited",
  ],
  "a model that is not available gives way to the default subagent model": [{ model: "haiku" }, {
    availableModels: ["opus", "sonnet"],
    variables: preset,
  }, "sonnet inherited, medium inherited"],
  "a model that is not available gives way to the parent's": [{ model: "sonnet" }, {
    availableModels: ["opus"],
  }, INHERITED],
};

for (const [name, [call, surroundings, expected]] of Object.entries(CASES)) {
  Deno.test(name, async () => assert.equal(await outcome(call, surroundings), expected));
}
