import * as z from "zod/mini";
import type { Usage } from "../../src/harness/usage.ts";
import { once } from "../../src/io/once.ts";
import { tryParseJson } from "../../src/state/parse_json.ts";

/** One assistant row of a transcript. A response of several blocks takes a row for each. */
export interface AssistantRow {
  /** The response's id, which all its rows share. */
  id?: string;
  usage: Usage;
  stopReason?: string;
  /** The row's content blocks, not validated. */
  content: unknown;
}

const messageSchema = once(() => {
  const text = z.nullish(z.string());
  const count = z.nullish(z.number().check(z.nonnegative()));
  return z.object({
    id: text,
    model: z.string(),
    stop_reason: text,
    usage: z.nullish(z.object({
      input_tokens: count,
      output_tokens: count,
      cache_read_input_tokens: count,
      cache_creation_input_tokens: count,
    })),
  });
});

/** Reads a parsed transcript row, if it holds a response that came from the API. */
function assistantRow(row: unknown): AssistantRow | undefined {
  const { type, message } = (row ?? {}) as { type?: unknown; message?: { content?: unknown } };
  if (type !== "assistant") return undefined;
  const { data } = messageSchema().safeParse(message);
  if (!data || data.model === "<synthetic>") return undefined;
  return {
    id: data.id ?? undefined,
    stopReason: data.stop_reason ?? undefined,
    content: message?.content,
    usage: {
      model: data.model,
      input: data.usage?.input_tokens ?? 0,
      output: data.usage?.output_tokens ?? 0,
      cacheRead: data.usage?.cache_read_input_tokens ?? 0,
      cacheWrite: data.usage?.cache_creation_input_tokens ?? 0,
    },
  };
}

/** Like {@linkcode assistantRow}, for a line of text. Most other lines are not even parsed. */
export function parseAssistantRow(line: string): AssistantRow | undefined {
  return line.includes('"assistant"') ? assistantRow(tryParseJson(line)) : undefined;
}
