import type { Capabilities } from "../../src/harness/wire.ts";

/** The variables that send Claude Code to a cloud provider, where an alias may name no model. */
export const PROVIDER_VARIABLES = [
  "CLAUDE_CODE_USE_BEDROCK",
  "CLAUDE_CODE_USE_VERTEX",
  "CLAUDE_CODE_USE_FOUNDRY",
  "CLAUDE_CODE_USE_MANTLE",
  "CLAUDE_CODE_USE_ANTHROPIC_AWS",
  "CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD",
];

/** What Claude Code allows. */
export const capabilities: Capabilities = {
  harness: "claude-code",
  title: "Claude Code",
  abilities: { model: "rewrite", effort: true },
  observes: { end: true, tokens: true },
  testedVersion: "2.1.358",
  defaultAgent: "general-purpose",
  builtInAgents: [
    "general-purpose",
    "claude",
    "Explore",
    "Plan",
    "fork",
    "claude-code-guide",
    "statusline-setup",
    "teammate",
    "workflow-subagent",
  ],
  frontierModel: "claude-opus-5-6",
  homeVariable: "CLAUDE_CONFIG_DIR",
  variables: [
    "ANTHROPIC_MODEL",
    "ANTHROPIC_DEFAULT_HAIKU_MODEL",
    "ANTHROPIC_DEFAULT_SONNET_MODEL",
    "ANTHROPIC_DEFAULT_OPUS_MODEL",
    "ANTHROPIC_DEFAULT_FABLE_MODEL",
    "CLAUDE_CONFIG_DIR",
    "CLAUDE_PROJECT_DIR",
    "CLAUDE_CODE_PLUGIN_CACHE_DIR",
    "CLAUDE_CODE_PLUGIN_DIRS",
    "CLAUDE_CODE_SESSION_ID",
    "CLAUDE_CODE_EFFORT_LEVEL",
    "CLAUDE_CODE_SUBAGENT_EFFORT",
    "CLAUDE_CODE_SUBAGENT_MODEL",
    "CLAUDE_CODE_SUBAGENT_MODEL_FORCE",
    "CLAUDE_CODE_WORKFLOW_SUBAGENT_MODEL",
    "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS",
    "DOWNSHIFT_MODULE_SESSION",
    ...PROVIDER_VARIABLES,
  ],
  gathers: [
    "the managed, user, project and local settings files",
    "a worktree's .git file, which leads to the main checkout",
    "agents/**/*.md of the project, its main checkout, the user and the agent's plugin",
    "the lists of plugins and marketplaces, and each plugin's manifest and hooks",
    "the start of the session's transcript, and its end if the payload names no model",
    "an ended child's transcript, and the session's subagents/*.meta.json",
  ],
};

/** With nothing set, Claude Code compacts within this many tokens, even on a larger model. */
export const USUAL_WINDOW = 400_000;
