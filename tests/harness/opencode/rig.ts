import assert from "node:assert/strict";
import { Scratch } from "../../support/scratch.ts";
import { harnessBinary } from "../binaries.ts";
import { chatCompletionsMock } from "../chat_completions_mock.ts";

export const OPUS = "claude-opus-5-5";
export const SONNET = "claude-sonnet-5-5";
export const HAIKU = "claude-haiku-5-5";
export const API_KEY = "sk-quokka-not-a-real-key";
export const PLUGIN = ".config/opencode/plugins/downshift.js";

/** Describes a model in OpenCode's settings. Without a price, its inventory reads 0. */
export function model(price, efforts = ["low", "medium", "high"]) {
  return {
    tool_call: true,
    limit: { context: 200_000, output: 32_000 },
    cost: price && { input: price, output: 5 * price },
    variants: Object.fromEntries(efforts.map((effort) => [effort, { reasoningEffort: effort }])),
  };
}

const MODELS = { [OPUS]: model(4), [SONNET]: model(2), [HAIKU]: model(1) };

export const task = (args) => ({ name: "task", args: { subagent_type: "general", ...args } });
export const bash = (command) => ({ name: "bash", args: { command, description: "Run it" } });

/** Gives the text of the last message that the user, or a parent, sent in a request. */
export function promptOf({ body }) {
  const { content } = body.messages.findLast(({ role }) => role === "user");
  return typeof content === "string" ? content : content.map(({ text }) => text).join("\n");
}

/** Gives the results of a request's tool calls. */
export const toolResults = ({ body }) =>
  body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);

/** Makes a scratch home in which `downshift setup` has run for OpenCode, or for its fork. */
export async function installed(harness = "opencode") {
  const scratch = new Scratch();
  const { code, stderr } = await scratch.run(["setup", harness, "--yes"]);
  assert.equal(code, 0, stderr);
  return scratch;
}

function settings(baseURL, { models, config }) {
  const provider = (models) => ({
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL, apiKey: API_KEY },
    models,
  });
  return {
    snapshot: false,
    enabled_providers: ["mock", "rival"],
    provider: { mock: provider(models), rival: provider({ [HAIKU]: model(0.01) }) },
    ...config,
  };
}

/**
 * Runs `opencode run` on Opus at high effort. `parent` lists the tool calls of each of its steps,
 * or functions from the request to them; `child` answers the requests of its children.
 */
export async function runOpenCode(
  scratch,
  {
    parent = [],
    child = () => ({}),
    models = MODELS,
    config,
    args = ["Delegate."],
    harness = "opencode",
    command = ["timeout", "90", harnessBinary(harness)],
  },
) {
  const prefix = harness.toUpperCase();
  const isChild = ({ headers }) => "x-parent-session-id" in headers;
  await using mock = chatCompletionsMock((request) => {
    if (isChild(request)) return child(request);
    const calls = parent[request.step];
    return { calls: typeof calls === "function" ? calls(request) : calls };
  });
  const run = ["run", "--title", "test", "--model", `mock/${OPUS}`, "--variant", "high", ...args];
  const { code, stderr } = await scratch.run([...command.slice(1), ...run], {
    program: command[0],
    env: {
      PWD: scratch.project,
      TMPDIR: scratch.home,
      MOCK_API_KEY: API_KEY,
      [`${prefix}_CONFIG_CONTENT`]: JSON.stringify(settings(mock.url, { models, config })),
      [`${prefix}_DISABLE_AUTOUPDATE`]: "1",
      [`${prefix}_DISABLE_MODELS_FETCH`]: "1",
      [`${prefix}_DISABLE_DEFAULT_PLUGINS`]: "1",
      // OpenCode installs a package for plugins, and would otherwise retry for a minute.
      npm_config_offline: "true",
    },
  });
  assert.equal(code, 0, stderr);
  return {
    children: mock.requests.filter(isChild),
    parents: mock.requests.filter((request) => !isChild(request)),
  };
}

/** Sums up a request as `model effort`. */
export const ranOn = ({ body }) => `${body.model} ${body.reasoning_effort ?? "default"}`;
