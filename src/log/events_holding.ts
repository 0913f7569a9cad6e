import { tryParseJson } from "../state/parse_json.ts";
import type { LogEvent } from "./event.ts";

/** Yields, newest first, the records in some lines of the log that hold a key. Only those are parsed. */
export function* eventsHolding(lines: string, key: string): Generator<LogEvent> {
  // Searching forwards is many times faster, and most searches find nothing.
  if (!lines.includes(key)) return;
  for (let at = lines.lastIndexOf(key); at > 0;) {
    const start = lines.lastIndexOf("\n", at);
    const end = lines.indexOf("\n", at);
    const event = tryParseJson(lines.slice(start + 1, end < 0 ? undefined : end));
    if (event) yield event as LogEvent;
    at = lines.lastIndexOf(key, start);
  }
}
