/** Makes the line of one assistant row in a Claude Code transcript. */
export function response(
  { id = crypto.randomUUID(), model = "claude-haiku-5-5", input = 10, output = 5, ...rest } = {},
) {
  const { content = [{ type: "text", text: "Done." }], stopReason = "end_turn" } = rest;
  const usage = { input_tokens: input, output_tokens: output };
  const message = { id, role: "assistant", model, content, stop_reason: stopReason, usage };
  return JSON.stringify({ message, type: "assistant" });
}

/** Makes the line of one user row. */
export function userRow(content) {
  return JSON.stringify({ type: "user", message: { role: "user", content } });
}

/** Makes the lines of a Bash call and its result. */
export function bashRun(command, output, { isError = false } = {}) {
  const id = crypto.randomUUID();
  const call = { type: "tool_use", id, name: "Bash", input: { command } };
  return [
    response({ content: [call], stopReason: "tool_use" }),
    userRow([{ type: "tool_result", tool_use_id: id, content: output, is_error: isError }]),
  ];
}
