import type { Host, StepInput, StepResult } from "./host.ts";
import { startResident } from "./resident.ts";

// One variable settles who handles a session. The command hooks read it too, so that exactly one
// side acts, even across `/clear` or a reload of this module.

/** Takes the session over from the command hooks, if the resident process can be started. */
export async function claimSession($: Host): Promise<void> {
  const sessionId = await startResident($) ? await $.session.id() : undefined;
  await $.env.set("DOWNSHIFT_MODULE_SESSION", sessionId);
}

/** Hands the session back to the command hooks. */
export async function releaseSession($: Host): Promise<void> {
  await $.env.set("DOWNSHIFT_MODULE_SESSION", undefined);
}

/** Gives the session's id if this module handles the session. */
export async function claimedSession($: Host): Promise<string | undefined> {
  const [claimed, id] = await Promise.all([$.env.get("DOWNSHIFT_MODULE_SESSION"), $.session.id()]);
  return claimed === id ? id : undefined;
}

/**
 * The model and effort that the engine last gave each agent, under undefined for the main
 * conversation. Its children inherit these, and not what a request was changed to.
 */
export const inherited = new Map<string | undefined, { model: string; effort?: string }>();

/** Gives a request's effort, unless that is a number of tokens. */
export function effortOf({ effort }: StepInput): string | undefined {
  return typeof effort === "string" ? effort : undefined;
}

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
