import { sumUsage, type Usage } from "../../src/harness/usage.ts";
import type { Line } from "../../src/replay/transcript.ts";
import { type AssistantRow, parseAssistantRow } from "./transcript.ts";

type Response = Pick<AssistantRow, "id" | "usage">;

// A response as Claude Code itself writes it: after flat fields only, and in either of two orders.
const START =
  /^\{[^{]*"message":\{(?:"model":"([\w.:@/-]+)","id":"(\w+)"|"id":"(\w+)","type":"message","role":"assistant","model":"([\w.:@/-]+)")/;
const COUNTS =
  /"usage":\{"input_tokens":(\d+),"cache_creation_input_tokens":(\d+),"cache_read_input_tokens":(\d+),(?:"cache_creation":\{[^{}]*\},)?"output_tokens":(\d+)[,}]/y;

/** Reads a row of the usual form without parsing its content, which is most of a history's cost. */
function usualResponse(raw: string): Response | undefined {
  const start = START.exec(raw);
  // The content comes first, so it cannot be mistaken for the counts.
  COUNTS.lastIndex = Math.max(0, raw.lastIndexOf('"usage":'));
  const counts = start && COUNTS.exec(raw);
  if (!counts) return undefined;
  const usage = {
    model: start[1] ?? start[4] ?? "",
    input: Number(counts[1]),
    cacheWrite: Number(counts[2]),
    cacheRead: Number(counts[3]),
    output: Number(counts[4]),
  };
  return { id: start[2] ?? start[3], usage };
}

/** Counts a past child's tokens as `UsageCounter` does a live one's, several times faster. */
export class PastUsage {
  readonly #responses = new Map<string | number, Usage>();

  /** Takes the next line. Of a response's rows, the last counts. */
  add(line: Line): void {
    const response = usualResponse(line.raw) ?? parseAssistantRow(line.text());
    if (response) this.#responses.set(response.id ?? this.#responses.size, response.usage);
  }

  /** The tokens for each model. A fork's transcript opens with a copy of its parent's response. */
  totals({ isFork }: { isFork: boolean }): Usage[] {
    // A matched name would keep the whole chunk that it was found in alive.
    return structuredClone(sumUsage([...this.#responses.values()].slice(isFork ? 1 : 0)));
  }
}
