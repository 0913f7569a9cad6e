import * as z from "zod/mini";
import type { OpenFile } from "../../src/system/files.ts";
import { linesFromEnd } from "../../src/system/lines_from_end.ts";
import { eventReader } from "./transcript.ts";

const SEARCH_BYTES = 1024 * 1024;

/** What the agent that makes a call is running on. */
export interface CallerModel {
  model: string;
  effort?: string;
  /** The user's own provider serves it, not GitHub. */
  isOwnProvider?: boolean;
}

const text = () => z.nullish(z.string());

const readChoice = eventReader(
  ["session.start", "session.resume", "session.model_change"],
  () => z.object({ selectedModel: text(), newModel: text(), reasoningEffort: text() }),
);

const readRequest = eventReader(["session.usage_record"], () =>
  z.object({
    usage: z.object({
      model: z.string(),
      reasoningEffort: text(),
      interactionType: text(),
      isAuto: z.optional(z.boolean()),
      isByok: z.optional(z.boolean()),
    }),
  }));

/** Reads the model of one agent's conversation, if a line tells it. */
export function modelIn(line: string, agentId: string | undefined): CallerModel | undefined {
  const event = readRequest(line) ?? readChoice(line);
  if (!event || event.agentId !== agentId) return undefined;
  if ("usage" in event.data) {
    const { model, reasoningEffort, interactionType, isAuto, isByok } = event.data.usage;
    // Titles, summaries and the like run on models of their own.
    if (!/^conversation-(agent|subagent|user)$/.test(interactionType ?? "conversation-agent")) {
      return undefined;
    }
    return {
      model: isAuto ? "auto" : model,
      effort: reasoningEffort ?? undefined,
      isOwnProvider: isByok,
    };
  }
  const { newModel, selectedModel, reasoningEffort } = event.data;
  const model = newModel ?? selectedModel;
  return model ? { model, effort: reasoningEffort ?? undefined } : undefined;
}

/** Finds an agent's model in a session's latest events. The main agent has no id. */
export function callerModel(
  events: OpenFile,
  agentId?: string,
): CallerModel | undefined {
  for (const line of linesFromEnd(events, { limit: SEARCH_BYTES, head: /"session\./ })) {
    const found = modelIn(line, agentId);
    if (found) return found;
  }
  return undefined;
}
