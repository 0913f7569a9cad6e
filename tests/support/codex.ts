/** Builders of Codex's files and payloads, in the shapes that it writes. */

export const line = (type, payload, fields = {}) =>
  JSON.stringify({ timestamp: new Date().toISOString(), ...fields, type, payload });

export const event = (type, payload, fields) => line("event_msg", { type, ...payload }, fields);

export const counts = (input, output = 0, cached = 0) => ({
  input_tokens: input,
  cached_input_tokens: cached,
  output_tokens: output,
  total_tokens: input + output,
});

export const tokenCount = ({ total, last, ...rest }, fields) =>
  event("token_count", {
    info: total ? { total_token_usage: total, last_token_usage: last } : null,
    ...rest,
  }, fields);

export const liveModel = (slug, fields) => ({
  slug,
  visibility: "list",
  default_reasoning_level: "medium",
  supported_reasoning_levels: ["low", "medium", "high", "xhigh"].map((effort) => ({ effort })),
  context_window: 272_000,
  comp_hash: "a",
  ...fields,
});

export const CATALOG = {
  models: ["gpt-6.3-astra", "gpt-6.1-terra", "gpt-6-luna"].map((slug) => liveModel(slug)),
};

export const spawnPayload = (scratch, toolInput, fields) => ({
  hook_event_name: "PreToolUse",
  session_id: "root",
  transcript_path: null,
  cwd: scratch.project,
  model: "gpt-6.3-astra",
  tool_name: "spawn_agent",
  tool_input: toolInput,
  tool_use_id: "call_1",
  ...fields,
});
