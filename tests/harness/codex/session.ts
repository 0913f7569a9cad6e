import assert from "node:assert/strict";
import { Scratch } from "../../support/scratch.ts";
import { harnessBinary } from "../binaries.ts";
import { responsesMock } from "./responses_mock.ts";

export const CODEX = harnessBinary("codex");

/** What the service sends in place of a task's text. */
export const CIPHERTEXT = `gAAAAA${"Zm9vYmFy_-".repeat(80)}`;

/** A parent with the newer spawn tool, and one with the older. */
export const V2_PARENT = "gpt-6.2-sol";
export const V1_PARENT = "gpt-5.5";

const v2Call = (name, args) => ({ call: { namespace: "collaboration", name, args } });

/** The parent's steps. Each is an answer for the mock, or makes one from the request. */
export const spawnV2 = (task_name, args) =>
  v2Call("spawn_agent", { task_name, message: CIPHERTEXT, fork_turns: "none", ...args });
export const followUp = (target) => v2Call("followup_task", { target, message: CIPHERTEXT });
export const interrupt = (target) => v2Call("interrupt_agent", { target });
export const spawnV1 = (message, args) => ({
  call: { namespace: "multi_agent_v1", name: "spawn_agent", args: { message, ...args } },
});

/** Waits until the parent has had so many answers from its children. */
export const waitV2 = (answers = 1) => ({ body }) =>
  body.input.filter(({ type }) => type === "agent_message").length >= answers
    ? undefined
    : v2Call("wait_agent", { timeout_ms: 20_000 });

export const waitV1 = ({ body }) => {
  const targets = [JSON.parse(toolOutputs(body).at(-1)).agent_id];
  return { call: { namespace: "multi_agent_v1", name: "wait_agent", args: { targets } } };
};

export function toolOutputs(body) {
  return body.input.filter(({ type }) => type === "function_call_output").map(({ output }) =>
    output
  );
}

/** A scratch home in which `downshift setup codex` has run. */
export async function codexScratch(env) {
  const scratch = new Scratch({ MOCK_KEY: "dummy", ...env });
  scratch.write(".codex/config.toml", "");
  const { code, stderr } = await scratch.run(["setup", "codex", "--yes"]);
  assert.equal(code, 0, stderr);
  return scratch;
}

let bundled;

export async function bundledModels(scratch) {
  bundled ??= await scratch.run(["debug", "models", "--bundled"], { program: CODEX });
  return JSON.parse(bundled.stdout).models;
}

/**
 * Runs `codex exec` against a provider whose catalog is the bundled models that `serves` keeps, or
 * that has none if it is null. The parent takes its `steps`, skipping any that gives nothing, and
 * `child` answers the children. With `apiKey`, the provider is Codex's own. Returns the requests of each.
 */
export async function runCodex(scratch, options) {
  const { steps, child = () => ({}), model = V2_PARENT, prompt = "go", config = "" } = options;
  const { serves = () => true, flags = [], trust = ["--dangerously-bypass-hook-trust"] } = options;
  const pending = [...steps];
  async function parent(request) {
    const step = pending.shift() ?? {};
    return (typeof step === "function" ? await step(request) : step) ?? parent(request);
  }
  const models = serves && (await bundledModels(scratch)).filter(({ slug }) => serves(slug));
  await using mock = responsesMock((request) => (request.isChild ? child : parent)(request), {
    models,
  });
  scratch.write(
    ".codex/config.toml",
    `${options.apiKey ? `openai_base_url = "${mock.url}"` : 'model_provider = "mock"'}
model_reasoning_effort = "high"
analytics.enabled = false
${config}
[model_providers.mock]
name = "mock"
env_key = "MOCK_KEY"
base_url = "${mock.url}"
request_max_retries = 0
stream_max_retries = 0
${models ? `model_catalog_url = "${mock.url}/models"` : ""}
`,
  );
  const args = ["exec", "--skip-git-repo-check", ...trust, ...flags, "--model", model, prompt];
  const env = options.apiKey ? { CODEX_API_KEY: "sk-dummy" } : {};
  const { code, stderr } = await scratch.run(args, { program: CODEX, env });
  options.afterExit?.();
  assert.equal(code, 0, stderr);
  const children = mock.requests.filter(({ isChild }) => isChild);
  return {
    children,
    parents: mock.requests.filter(({ isChild }) => !isChild),
    ran: children.map(({ model, effort }) => `${model} ${effort}`),
    stderr,
  };
}
