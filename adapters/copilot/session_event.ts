import * as z from "zod/mini";
import { tryParseJson } from "../../src/state/parse_json.ts";

/** One line of a session's `events.jsonl`. */
export interface SessionEvent<Data> {
  /** Absent for the main agent. */
  agentId?: string;
  timestamp?: string;
  data: Data;
}

/** Makes the reader of some types of event. It gives undefined for any other line, unparsed. */
export function eventReader<Data>(
  types: string[],
  data: () => z.ZodMiniType<Data>,
): (line: string) => (SessionEvent<Data> & { type: string }) | undefined {
  let schema: z.ZodMiniType<SessionEvent<Data> & { type: string }> | undefined;
  return (line) => {
    // The type is each line's first field.
    const head = line.slice(0, 48);
    if (!types.some((type) => head.includes(`"${type}"`))) return undefined;
    const text = z.optional(z.string());
    schema ??= z.object({ type: z.string(), agentId: text, timestamp: text, data: data() });
    return schema.safeParse(tryParseJson(line)).data;
  };
}
