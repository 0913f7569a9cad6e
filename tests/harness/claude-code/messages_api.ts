import { eventStream, serveMock } from "../mock_server.ts";

const uniqueId = (kind) => `${kind}_${crypto.randomUUID().replaceAll("-", "")}`;

export const say = (text) => ({ type: "text", text });
export const call = (name, input) => ({ type: "tool_use", id: uniqueId("toolu"), name, input });

/** Gives each response counts of its own, so that one that is dropped or counted twice shows. */
function tokensFor(serial) {
  return {
    input_tokens: 100 + serial,
    output_tokens: 40 + 3 * serial,
    cache_read_input_tokens: 2000 + 7 * serial,
    cache_creation_input_tokens: 300 + 11 * serial,
  };
}

/** In auto mode a request asks the API to review each tool call of its response. */
function reviews({ safeguards = [] }, { blocks, flagged }) {
  const verdict = { type: "evaluated", outcome: flagged ? "flagged" : "not_flagged" };
  const tool_uses = Object.fromEntries(
    blocks.filter(({ id }) => id).map(({ id }) => [id, verdict]),
  );
  const results = safeguards.map(({ type }) => ({
    type,
    status: { type: "available", tool_uses },
  }));
  return results.length > 0 ? { safeguard_results: results } : {};
}

function blockEvents(block, index) {
  const [empty, delta] = block.input
    ? [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }]
    : [{ text: "" }, { type: "text_delta", text: block.text }];
  return [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}

function respond(body, reply) {
  const { blocks, usage } = reply;
  const head = { id: uniqueId("msg"), type: "message", role: "assistant", model: body.model };
  const end = {
    stop_reason: blocks.some(({ input }) => input) ? "tool_use" : "end_turn",
    ...reviews(body, reply),
  };
  if (!body.stream) return Response.json({ ...head, content: blocks, usage, ...end });
  const opening = {
    ...head,
    content: [],
    stop_reason: null,
    usage: { ...usage, output_tokens: 1 },
  };
  return eventStream([
    { type: "message_start", message: opening },
    ...blocks.flatMap(blockEvents),
    { type: "message_delta", delta: end, usage: { output_tokens: usage.output_tokens } },
    { type: "message_stop" },
  ].map((data) => ({ name: data.type, data })));
}

const ERROR_TYPES = { 404: "not_found_error", 429: "rate_limit_error", 529: "overloaded_error" };

function failure({ status, message = "mock failure" }) {
  const type = ERROR_TYPES[status] ?? "invalid_request_error";
  return Response.json({ type: "error", error: { type, message } }, { status });
}

/**
 * Serves Anthropic's Messages API. `script(request)` gives `{ blocks, usage?, flagged? }`,
 * `{ status, message? }` for an error, or nothing for a plain last word. Each request is kept in `requests`:
 * `agentId` is a child's, `step` counts that agent's answered requests, `usage` is what was
 * reported, and `arrivedAt` and `answeredAt` are by `performance.now()`.
 */
export function serveMessages(script) {
  const requests = [];
  const server = serveMock(async (http) => {
    const arrivedAt = performance.now();
    if (new URL(http.url).pathname !== "/v1/messages") return failure({ status: 404 });
    const body = await http.json();
    const agentId = http.headers.get("x-claude-code-agent-id") ?? undefined;
    const request = {
      agentId,
      step: requests.filter((other) => other.agentId === agentId && other.usage).length,
      model: body.model,
      effort: body.output_config?.effort,
      text: JSON.stringify(body.messages),
      body,
      arrivedAt,
    };
    const serial = requests.push(request);
    const reply = { blocks: [say("Done.")], usage: tokensFor(serial), ...await script(request) };
    request.answeredAt = performance.now();
    if (reply.status) return failure(reply);
    request.usage = reply.usage;
    return respond(body, reply);
  });
  return { ...server, origin: new URL(server.url).origin, requests };
}
