import assert from "node:assert/strict";
import { globSync, mkdirSync, readFileSync } from "node:fs";
import { DOWNSHIFT, Scratch } from "../../support/scratch.ts";
import { harnessBinary } from "../binaries.ts";
import { assertIsolated } from "../isolation.ts";
import { call, say, serveMessages } from "./messages_api.ts";

const TIME_LIMIT_MS = 90_000;

/** Makes an Agent call. It runs in the foreground unless `fields` say otherwise. */
export function delegate({ description, prompt }, fields = {}) {
  const input = { description, prompt, subagent_type: "general-purpose", run_in_background: false };
  return call("Agent", { ...input, ...fields });
}

/** Ends a child's work. In auto mode it must report through a tool. */
export function finish({ body, text }) {
  const tool = body.tools.find(({ name }) => name === "SubagentHandback");
  return tool && !text.includes('"name":"SubagentHandback"')
    ? { blocks: [call(tool.name, { [tool.input_schema.required[0]]: "Finished." })] }
    : { blocks: [say("Finished.")] };
}

/** A scratch home in which the real Claude Code runs against a mock of its API. */
export class ClaudeHome extends Scratch {
  constructor(env = {}) {
    super(env);
    mkdirSync(this.path("tmp"));
    mkdirSync(this.path(".claude"));
    Object.assign(this.env, {
      TMPDIR: this.path("tmp"),
      CLAUDE_CONFIG_DIR: this.path(".claude"),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    });
  }

  /** Runs the real `downshift setup`, of the built executable or of another `program`. */
  async setUp(flags = [], { program = DOWNSHIFT } = {}) {
    const { code, stderr } = await this.run(["setup", "claude-code", "--yes", ...flags], {
      program,
    });
    assert.equal(code, 0, stderr);
  }

  /** Gives all that Claude Code has written to its transcripts so far. */
  transcripts() {
    const paths = globSync(this.path(".claude/projects/**/*.jsonl"));
    return paths.map((path) => readFileSync(path, "utf8")).join("");
  }

  /** Runs the Claude Code binary with any arguments. */
  claude(args, { env, cwd } = {}) {
    assertIsolated();
    return this.run([`${TIME_LIMIT_MS / 1000}`, harnessBinary("claude-code"), ...args], {
      program: "timeout",
      env,
      cwd,
    });
  }

  /**
   * Runs one prompt to its end. `parent` lists the parent's responses in order, each an array of
   * blocks, a whole reply or a function of the request; `child` answers each child's request.
   * Gives the exit `code`, the output and the mock's requests, also as `parents` and `children`.
   */
  async converse({ parent = [], child = finish, ...options }) {
    const { prompt = "Go ahead.", model = "opus", mode = "default", args = [], env, cwd } = options;
    await using api = serveMessages(async (request) => {
      const scripted = request.agentId ? child : parent[request.step];
      const reply = typeof scripted === "function" ? await scripted(request) : scripted;
      return Array.isArray(reply) ? { blocks: reply } : reply;
    });
    const result = await this.claude(
      ["-p", prompt, "--model", model, "--permission-mode", mode, ...args],
      { env: { ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: api.origin, ...env }, cwd },
    );
    assert.equal(result.code, 0, result.stderr + result.stdout);
    const { requests } = api;
    const parents = requests.filter(({ agentId }) => !agentId);
    return { ...result, requests, parents, children: requests.filter(({ agentId }) => agentId) };
  }
}

/** Lists the requests of the child that was given a task. */
export function requestsFor({ children }, { prompt }) {
  return children.filter(({ text }) => text.includes(JSON.stringify(prompt).slice(1, -1)));
}

/** Gives a request's model family and effort, such as `haiku low`, which outlast model versions. */
export function routeOf({ model, effort }) {
  return `${model.split("-")[1]} ${effort}`;
}

/** Gives the route of a task's first request. */
export function ranOn(run, task) {
  const [first] = requestsFor(run, task);
  return first && routeOf(first);
}

/** Finds the result that the parent was given for one of its tool calls. */
export function resultOf({ parents }, { id }) {
  return parents.at(-1).body.messages
    .flatMap(({ content }) => content)
    .find((block) => block.tool_use_id === id);
}
