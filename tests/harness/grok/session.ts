import assert from "node:assert/strict";
import { Scratch } from "../../support/scratch.ts";
import { harnessBinary } from "../binaries.ts";
import { chatCompletionsMock } from "../chat_completions_mock.ts";

export const [SMALL, MID, FRONTIER] = ["grok-build-0.1", "grok-4.3", "grok-4.6"];

export const spawn = ({ prompt, description }, args) => ({
  name: "spawn_subagent",
  args: { prompt, description, background: false, ...args },
});
export const shell = (command) => ({
  name: "run_terminal_command",
  args: { command, description: "Run it" },
});

/** Finds the id of the last child in what a parent was told. */
export const lastChildId = ({ body }) =>
  [...JSON.stringify(body.messages).matchAll(/subagent_id\W+([\da-f-]{36})/g)].at(-1)[1];

export const waitForChild = (request) => [{
  name: "get_command_or_subagent_output",
  args: { task_ids: [lastChildId(request)], timeout_ms: 20_000 },
}];

/** A scratch home in which `downshift setup grok` has run. */
export async function grokScratch(...others) {
  const scratch = new Scratch();
  const { code, stderr } = await scratch.run(["setup", "grok", ...others, "--yes"]);
  assert.equal(code, 0, stderr);
  return scratch;
}

/**
 * Runs `grok -p` on the frontier model, with `models` as its names for what the mock serves.
 * `parent` lists the tool calls of each of its steps, or functions from the request to them; `child`
 * answers the requests of its children. Gives the model of each child's first request.
 */
export async function runGrok(scratch, options) {
  const { parent, child = () => ({}), models = { [SMALL]: SMALL, [MID]: MID } } = options;
  const { config = () => "", flags = ["--always-approve"] } = options;
  const pending = [...parent];
  const children = new Map();
  let parentId;
  await using mock = chatCompletionsMock(async (request) => {
    // Titles and summaries belong to no turn.
    if (!request.headers["x-grok-turn-idx"]) return {};
    const id = request.headers["x-grok-session-id"];
    if (id !== (parentId ??= id)) {
      if (!children.has(id)) children.set(id, request.body);
      return child(request);
    }
    const calls = pending.shift();
    return { calls: typeof calls === "function" ? await calls(request) : calls };
  });
  const tables = Object.entries({ [FRONTIER]: FRONTIER, ...models }).map(([name, model]) =>
    `[model."${name}"]\nmodel = "${model}"\nbase_url = "${mock.url}"\napi_key = "dummy"\n` +
    'api_backend = "chat_completions"\nmodel_family = "xai"'
  );
  scratch.write(".grok/config.toml", [config(mock.url), ...tables].join("\n"));
  const args = ["60", harnessBinary("grok"), "-p", "Delegate.", "-m", FRONTIER, ...flags];
  const { code, stderr } = await scratch.run(args, { program: "timeout", env: options.env });
  assert.equal(code, 0, stderr);
  return { ran: [...children.values()].map(({ model }) => model), bodies: [...children.values()] };
}
