import { eventStream, refusal, serveMock } from "../mock_server.ts";

/** What the mock reports for each response. `input` includes both cache counts. */
export const USAGE = { input: 2500, cached: 700, cacheWrite: 300, output: 90, reasoning: 25 };

function apiUsage(overrides) {
  const { input, cached, cacheWrite, output, reasoning } = { ...USAGE, ...overrides };
  return {
    input_tokens: input,
    input_tokens_details: { cached_tokens: cached, cache_write_tokens: cacheWrite },
    output_tokens: output,
    output_tokens_details: { reasoning_tokens: reasoning },
    total_tokens: input + output,
  };
}

function outputItem({ call, script, text = "done" }, serial) {
  const ids = { id: `item_${serial}`, call_id: `call_${serial}` };
  if (script) return { type: "custom_tool_call", ...ids, name: "exec", input: script };
  if (call) {
    const { namespace, name, args } = call;
    return { type: "function_call", ...ids, namespace, name, arguments: JSON.stringify(args) };
  }
  return {
    type: "message",
    id: ids.id,
    role: "assistant",
    content: [{ type: "output_text", text }],
  };
}

/**
 * Serves the Responses API, and `models` as the catalog. `respond` gets each request as
 * `{ isChild, model, effort, body }` and returns `{ text }`, `{ call: { namespace, name, args } }`,
 * `{ script }` for code mode (each with any `usage` and `headers`), or `{ status }` to refuse.
 */
export function responsesMock(respond, { models } = {}) {
  const requests = [];
  const server = serveMock(async (incoming) => {
    const { pathname } = new URL(incoming.url);
    if (models && pathname.endsWith("/models")) return Response.json({ models });
    // Codex's own provider tries a WebSocket first, and falls back on this status.
    if (incoming.headers.has("upgrade")) return refusal(426);
    if (incoming.method !== "POST" || !pathname.endsWith("/responses")) return refusal(404);
    const body = await incoming.json();
    const update = body.input.findLast(({ type }) => type === "configuration_update");
    const request = {
      isChild: incoming.headers.has("x-openai-subagent"),
      model: body.model,
      effort: (update ?? body).reasoning?.effort,
      body,
    };
    const serial = requests.push(request);

    const answer = await respond(request);
    if (answer.status) return refusal(answer.status);
    const id = `response_${serial}`;
    const response = eventStream([
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: outputItem(answer, serial) },
      { type: "response.completed", response: { id, usage: apiUsage(answer.usage) } },
    ].map((data) => ({ name: data.type, data })));
    for (const header of Object.entries(answer.headers ?? {})) response.headers.set(...header);
    return response;
  });
  return { ...server, requests };
}
