import { event, line } from "../support/codex.ts";
import { claude, codex, jsonLines, NOON } from "../support/history.ts";
import { Random } from "../support/random.ts";
import { AUTH_REDESIGN, IMPLEMENTATION, LOOK_UP } from "../support/tasks.ts";

const PASSAGE =
  'export function addTax(order: Order): Total {\n  // The agent\'s "rate" → cents\n' +
  '  return { name: "total", status: order.status, amount: order.amount * RATE };\n}\n';
const TEXT = PASSAGE.repeat(2000);
/** The share of sessions that are Codex's. */
const CODEX_SHARE = 0.15;

/** Writes sessions that delegate, with heavy-tailed tool output, and counts what it plants. */
class HistoryWriter {
  planted = { bytes: 0, files: 0, delegations: 0, childTokens: 0, parentTokens: 0 };
  #random = new Random(5);
  #serial = 0;

  constructor(readonly scratch) {}

  #id = () => String(++this.#serial).padStart(24, "0");
  #nextTime = () => new Date(Date.parse(NOON) + ++this.#serial * 2000).toISOString();
  #count = (median, sigma = 0.8) => Math.ceil(median * this.#random.logNormal(sigma));
  #text = (median) => TEXT.slice(0, this.#count(median, 1.2));

  #write(path, rows) {
    this.planted.bytes += Deno.statSync(this.scratch.write(path, jsonLines(rows))).size;
    this.planted.files++;
  }

  #task() {
    const { description, prompt } = this.#random.pick([LOOK_UP, IMPLEMENTATION, AUTH_REDESIGN]);
    this.planted.delegations++;
    return {
      description,
      prompt: `${prompt} Ticket ${this.#id()}.\n${TEXT.slice(0, this.#count(900))}`,
    };
  }

  #tokens(owner) {
    const tokens = [this.#count(20), this.#count(300), this.#count(40_000), this.#count(2000)];
    this.planted[owner] += tokens.reduce((sum, count) => sum + count);
    return tokens;
  }

  /** One response in two rows, and its tool's output, which a session's own rows hold twice. */
  #claudeStep(owner, fields) {
    const [id, output] = [this.#id(), this.#text(1500)];
    const shared = { id: `msg_${id}`, tokens: this.#tokens(owner), ...fields };
    const use = { type: "tool_use", id, name: "Bash", input: { command: this.#text(150) } };
    return [
      claude.response({ ...shared, content: [{ type: "text", text: this.#text(400) }] }),
      claude.response({ ...shared, content: [use] }),
      claude.user([{ tool_use_id: id, type: "tool_result", content: output, is_error: false }], {
        ...fields,
        toolUseResult: fields.isSidechain ? undefined : { stdout: output },
      }),
    ];
  }

  claudeSession() {
    const sessionId = this.#id();
    const session = `.claude/projects/app-${this.#serial % 20}/${sessionId}`;
    const steps = (median, owner, fields) =>
      Array.from({ length: this.#count(median) }, () => this.#claudeStep(owner, fields)).flat();
    const rows = Array.from({ length: this.#count(2.5) }, () => {
      const [agentId, task] = [this.#id(), this.#task()];
      const fields = { sessionId, agentId, isSidechain: true };
      this.#write(`${session}/subagents/agent-${agentId}.jsonl`, [
        ...claude.child(task.prompt, [], fields),
        ...steps(18, "childTokens", fields),
      ]);
      return [
        ...steps(22, "parentTokens", { sessionId }),
        claude.call(agentId, task, { sessionId, tokens: this.#tokens("parentTokens") }),
        claude.result(agentId, { agentId, prompt: task.prompt }, { sessionId }),
      ];
    });
    this.#write(`${session}.jsonl`, rows.flat());
  }

  #rollout(id, { owner, parent = undefined, calls = [] }) {
    const total = [0, 0, 0];
    const steps = Array.from({ length: this.#count(parent ? 20 : 60) }, () => {
      const [input, output, read, written] = this.#tokens(owner);
      const last = [input + read + written, output, read];
      last.forEach((count, index) => total[index] += count);
      const call = { type: "function_call", name: "exec_command", arguments: this.#text(150) };
      return [
        event("agent_message", { message: this.#text(400) }),
        line("response_item", { ...call, call_id: this.#id() }),
        codex.totals(total, last, this.#nextTime()),
        codex.output(this.#id(), this.#text(2500)),
      ];
    });
    const rows = [...codex.start(id, { parent }), ...calls, ...steps.flat()];
    this.#write(`.codex/sessions/2026/09/01/rollout-${id}.jsonl`, rows);
  }

  codexSession() {
    const parent = this.#id();
    const calls = Array.from({ length: this.#count(2.5) }, () => {
      const id = this.#id();
      this.#rollout(id, { owner: "childTokens", parent });
      return [codex.call(id, { message: this.#task().prompt }), codex.output(id, { agent_id: id })];
    });
    this.#rollout(parent, { owner: "parentTokens", calls: calls.flat() });
  }

  session() {
    if (this.#random.uniform() < CODEX_SHARE) this.codexSession();
    else this.claudeSession();
  }
}

/** Fills a scratch home with a history of some size. Returns what a reader should find in it. */
export function writeHistory(scratch, megabytes) {
  const writer = new HistoryWriter(scratch);
  while (writer.planted.bytes < megabytes * 1024 * 1024) writer.session();
  return writer.planted;
}
