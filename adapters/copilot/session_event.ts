import * as z from "zod/mini";
import { once } from "../../src/io/once.ts";
import { tryParseJson } from "../../src/state/parse_json.ts";

/** One line of a session's `events.jsonl`. */
export interface SessionEvent<Data> {
  type: string;
  /** Absent for the main agent. */
  agentId?: string;
  timestamp?: string;
  data: Data;
}

/** Makes the reader of some types of event. It gives undefined for any other line, unparsed. */
export function eventReader<Data>(
  types: string[],
  data: () => z.ZodMiniType<Data>,
): (line: string) => SessionEvent<Data> | undefined {
  const schema = once((): z.ZodMiniType<SessionEvent<Data>> => {
    const text = z.optional(z.string());
    return z.object({ type: z.string(), agentId: text, timestamp: text, data: data() });
  });
  return (line) => {
    // The type is each line's first field.
    const head = line.slice(0, 48);
    if (!types.some((type) => head.includes(`"${type}"`))) return undefined;
    return schema().safeParse(tryParseJson(line)).data;
  };
}
