import { eventStream, refusal, serveMock } from "./mock_server.ts";

/** As the API counts: `prompt` includes `cached`, and `completion` includes `reasoning`. */
const DEFAULT_USAGE = { prompt: 100, cached: 0, completion: 10, reasoning: 0 };

function chunksOf({ text = "done", calls = [], usage }, callPrefix) {
  const { prompt, cached, completion, reasoning } = { ...DEFAULT_USAGE, ...usage };
  const toolCalls = calls.map(({ name, args }, index) => ({
    index,
    id: `${callPrefix}_${index}`,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  }));
  const isCall = toolCalls.length > 0;
  const delta = { role: "assistant", ...(isCall ? { tool_calls: toolCalls } : { content: text }) };
  return [
    { choices: [{ index: 0, delta }] },
    { choices: [{ index: 0, delta: {}, finish_reason: isCall ? "tool_calls" : "stop" }] },
    {
      choices: [],
      usage: {
        prompt_tokens: prompt,
        prompt_tokens_details: { cached_tokens: cached },
        completion_tokens: completion,
        completion_tokens_details: { reasoning_tokens: reasoning },
        total_tokens: prompt + completion,
      },
    },
  ];
}

/**
 * Serves a streaming chat-completions API. `respond` gets each request as `{ headers, body, step }`,
 * where `step` counts the assistant's messages since the user's last. It returns, or resolves to,
 * `{ text }`, `{ calls: [{ name, args }] }` (either with a `usage`), or `{ status }` to refuse.
 * `requests` keeps every request, in order of arrival.
 */
export function chatCompletionsMock(respond) {
  const requests = [];
  const server = serveMock(async (incoming) => {
    if (!incoming.url.endsWith("/chat/completions")) return refusal(404);
    const headers = Object.fromEntries(incoming.headers);
    const body = await incoming.json();
    const turn = body.messages.slice(body.messages.findLastIndex(({ role }) => role === "user"));
    const request = { headers, body, step: turn.filter(({ role }) => role === "assistant").length };
    const serial = requests.push(request);

    const answer = await respond(request);
    if (answer.status) return refusal(answer.status);
    const common = {
      id: `completion_${serial}`,
      object: "chat.completion.chunk",
      created: 1,
      model: body.model,
    };
    const chunks = chunksOf(answer, `call_${serial}`).map((chunk) => ({ ...common, ...chunk }));
    return eventStream([...chunks, "[DONE]"].map((data) => ({ data })));
  });
  return { ...server, requests };
}
