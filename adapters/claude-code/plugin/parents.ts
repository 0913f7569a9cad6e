import type { Host, StepResult } from "./host.ts";

/** The effort of each agent's latest request, under undefined for the main conversation. */
export const efforts = new Map<string | undefined, string | undefined>();

let firstRequestTokens: number | undefined;

/** A resumed session's next request holds its whole history, so its fixed part is estimated. */
export async function noteSessionStart($: Host): Promise<void> {
  if (firstRequestTokens !== undefined || !(await $.session.usage()).context.tokens) return;
  const { breakdown } = (await $.session.usage({ breakdown: "summary" })).context;
  firstRequestTokens = breakdown?.categories
    .filter(({ id, kind }) => kind === "used" && id !== "messages")
    .reduce((sum, { tokens }) => sum + tokens, 0);
}

/** Takes note of a response to the main conversation. */
export function noteMainResponse({ usage }: StepResult): void {
  if (!usage) return;
  firstRequestTokens ??= usage.input_tokens + usage.cache_read_input_tokens +
    usage.cache_creation_input_tokens;
}

/** After `/clear` or `/resume`, the same module serves another session. */
export function noteSessionEnd(): void {
  firstRequestTokens = undefined;
}

/** Gives the size of the session's first request, once that has been answered in full. */
export function startTokens(): number | undefined {
  return firstRequestTokens;
}
