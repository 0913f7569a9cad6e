import { counts, event, line, tokenCount } from "./codex.ts";

export const OPUS = "claude-opus-5-6";
export const HAIKU = "claude-haiku-5-5";
export const ASTRA = "gpt-6.3-astra";
export const NOON = "2026-09-01T12:00:00.000Z";

/** Joins rows, each an object or a line of text, as JSON Lines. */
export const jsonLines = (rows) =>
  rows.map((row) => `${typeof row === "string" ? row : JSON.stringify(row)}\n`).join("");

const row = (type, message, fields) => ({
  parentUuid: "earlier",
  isSidechain: false,
  message: { ...message, role: type },
  type,
  uuid: crypto.randomUUID(),
  timestamp: NOON,
  cwd: "/no/such/project",
  version: "2.1.358",
  ...fields,
});

/** Rows of a Claude Code transcript. Fields that a builder does not name go into the row. */
export const claude = {
  user: (content, fields) => row("user", { content }, fields),

  response: ({ id = crypto.randomUUID(), model = OPUS, content = [], tokens = [], ...fields }) => {
    const [input = 10, output = 5, read = 0, written = 0] = tokens;
    const usage = {
      input_tokens: input,
      cache_creation_input_tokens: written,
      cache_read_input_tokens: read,
      output_tokens: output,
    };
    return row("assistant", { model, id, content, usage }, { requestId: `req_${id}`, ...fields });
  },

  call: (id, input, { name = "Agent", ...fields } = {}) =>
    claude.response({ content: [{ type: "tool_use", id, name, input }], ...fields }),

  result: (id, result, fields) =>
    claude.user([{ tool_use_id: id, type: "tool_result", content: "Done." }], {
      toolUseResult: { status: "completed", ...result },
      ...fields,
    }),

  failure: (id) =>
    claude.user([{ type: "tool_result", content: "Refused.", is_error: true, tool_use_id: id }], {
      toolUseResult: "Error: Refused.",
    }),

  /** A child's rows: its task, then a response for each of `responses`. */
  child: (prompt, responses, fields) =>
    [claude.user(prompt, { parentUuid: null }), ...responses.map(claude.response)]
      .map((one) => ({ ...one, isSidechain: true, ...fields })),
};

/** Lines of a Codex rollout. */
export const codex = {
  start: (id, { model = ASTRA, parent = undefined, path = undefined, ...meta } = {}) => {
    const source = parent
      ? { subagent: { thread_spawn: { parent_thread_id: parent, agent_path: path } } }
      : "cli";
    return [
      line("session_meta", { id, cwd: "/no/such/project", source, ...meta }, { timestamp: NOON }),
      line("turn_context", { model, effort: "high" }),
    ];
  },

  call: (id, input, { timestamp = NOON, ...fields } = {}) => {
    const call = { name: "spawn_agent", arguments: JSON.stringify(input), call_id: id, ...fields };
    return line("response_item", { type: "function_call", ...call }, { timestamp });
  },

  output: (id, output) =>
    line("response_item", {
      type: "function_call_output",
      call_id: id,
      output: typeof output === "string" ? output : JSON.stringify(output),
    }),

  spawnEnd: (id, fields) => event("collab_agent_spawn_end", { call_id: id, ...fields }),

  /** The running totals after a response, each as `[input, output, cached]`. */
  totals: (total, last = total, timestamp = "2026-09-01T12:05:00.000Z") =>
    tokenCount({ total: counts(...total), last: counts(...last) }, { timestamp }),
};

/** Writes one finished delegation in Claude Code's current layout, in a session of its own. */
export function writeDelegation(scratch, input, { child = [{}], ...fields } = {}) {
  const id = crypto.randomUUID();
  const session = `.claude/projects/app/${id}`;
  if (child.length > 0) {
    const rows = claude.child(input.prompt, child);
    scratch.write(`${session}/subagents/agent-${id}.jsonl`, jsonLines(rows));
  }
  const rows = [
    claude.call(`call-${id}`, input, fields),
    claude.result(`call-${id}`, { agentId: id }),
  ];
  return scratch.write(`${session}.jsonl`, jsonLines(rows));
}
