import { parseModuleRequest } from "../../adapters/claude-code/module_messages.ts";
import { register } from "../../adapters/claude-code/plugin/register.ts";

// `setup` writes this at the top of the bundled module.
globalThis.DOWNSHIFT_EXECUTABLE = "downshift";

/** Stands in for the resident process. `answer` gives a reply, "exit" or "hang". */
function fakeProcess({ answer, requests }) {
  const output = [];
  let wake = () => {};
  return {
    send(text) {
      const request = parseModuleRequest(JSON.parse(text));
      requests.push(request);
      const reply = answer(request);
      if (reply === "exit") output.push({ exit: {} });
      else if (reply !== "hang") {
        output.push({ stream: "stdout", text: `${JSON.stringify(reply)}\n` });
      }
      wake();
    },
    async read() {
      while (output.length === 0) await new Promise((resolve) => wake = resolve);
      return output.shift();
    },
    isEnded: false,
  };
}

/** Plays Claude Code's part for the plugin module, in this process. Declare it with `await using`. */
export class Engine {
  requests = [];
  notices = [];
  /** Text by path. */
  files = {};
  check = { decision: "allow" };
  #variables = new Map();
  #handlers = [];
  #processes = [];
  #timers = new Set();

  constructor(answer = () => ({})) {
    const id = crypto.randomUUID();
    const inFolder = (folder) =>
      Object.keys(this.files).filter((path) => path.startsWith(`${folder}/`));
    const promised = (methods) =>
      Object.fromEntries(
        Object.entries(methods).map((
          [name, call],
        ) => [name, async (...args) => await call(...args)]),
      );
    this.$ = {
      clock: {
        after: (_ms, expire) => {
          this.#timers.add(expire);
          return { cancel: () => this.#timers.delete(expire) };
        },
      },
      env: promised({
        get: (name) => this.#variables.get(name),
        set: (name, value) => this.#variables.set(name, value),
      }),
      fs: promised({
        exists: (path) => path in this.files || inFolder(path).length > 0,
        list: (folder) =>
          inFolder(folder).map((path) => ({ name: path.slice(folder.length + 1), kind: "file" })),
        stat: (path) => ({ kind: "file", size: this.files[path].length }),
        read: (path) => this.files[path],
      }),
      process: promised({
        open: () => ({
          token: this
            .#processes[
              this.#processes.push(fakeProcess({ answer, requests: this.requests })) - 1
            ],
        }),
        send: ({ token, text }) => {
          if (token.isEnded) throw new Error("The process has ended");
          token.send(text);
        },
        read: ({ token }) => token.read(),
        close: () => {},
      }),
      session: promised({
        id: () => id,
        cwd: () => "/work",
        root: () => "/work",
        usage: () => ({ context: {}, rateLimits: [] }),
      }),
      settings: promised({ read: () => ({ env: { API_KEY: "hush" }, permissions: { deny: [] } }) }),
      tool: promised({ check: () => this.check }),
      ui: { log: (text) => this.notices.push(text) },
    };
    register((name, ...rest) => this.#handlers.push({ name, handle: rest.at(-1) }));
  }

  /** How many resident processes were started. */
  get starts() {
    return this.#processes.length;
  }

  /** Raises an event. `next` stands for the rest of the engine. */
  raise(name, event, next = () => Promise.resolve()) {
    const { handle } = this.#handlers.find((handler) => handler.name === name);
    return handle(this.$, event, Object.assign(next, { signal: new AbortController().signal }));
  }

  /** Lets every deadline that is running pass. */
  runOutOfTime() {
    for (const expire of this.#timers) expire();
  }

  /** Spawns a built-in agent under Opus. Gives its id and the model that the engine was asked for. */
  async spawn(fields = {}) {
    const agentId = crypto.randomUUID();
    const call = {
      tool_use_id: `call-${agentId}`,
      prompt: "List the config files.",
      description: "List configs",
      subagentType: "general-purpose",
      provider: { plugin: "engine" },
      parentModel: "claude-opus-5-6",
      ...fields,
    };
    return await this.raise(
      "agent.spawn",
      call,
      ({ model, parentModel }) => Promise.resolve({ agentId, model: model ?? parentModel }),
    );
  }

  /** Runs one request of a child. `api` gives its usage, or undefined to fail it. Lists what was sent. */
  async step({ agentId, model }, api) {
    const sent = [];
    const stream = this.raise(
      "turn.step",
      { agentId, model, effort: "high" },
      async function* (step) {
        sent.push(`${step.model} ${step.effort}`);
        const usage = await api(step);
        yield { kind: usage ? "text" : "engine" };
        return { stopReason: usage ? "end_turn" : null, usage };
      },
    );
    await Array.fromAsync(stream);
    return sent;
  }

  /** The module keeps its link between tests, and must find this engine's process gone. */
  async [Symbol.asyncDispose]() {
    await this.raise("session.end", { reason: "unload" });
    for (const process of this.#processes) process.isEnded = true;
  }
}
