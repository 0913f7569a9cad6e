import { sumUsage, type Usage } from "../../src/harness/usage.ts";
import { type AssistantRow, parseAssistantRow } from "./transcript.ts";

/** Counts the tokens in one agent's transcript, a line at a time. */
export class UsageCounter {
  /** Every row of a response repeats its usage, and only the last has the final output count. */
  readonly #responses = new Map<string | number, Usage>();
  /** A fork's transcript opens with a copy of the response that started it. */
  #isFork = false;

  /** Takes the next line, and gives its row if it is a response's. */
  add(line: string): AssistantRow | undefined {
    if (this.#responses.size === 0 && line.includes('"type":"fork-context-ref"')) {
      this.#isFork = true;
    }
    const row = parseAssistantRow(line);
    if (row) this.#responses.set(row.id ?? this.#responses.size, row.usage);
    return row;
  }

  /** The tokens so far, for each model that the API reported. */
  totals(): Usage[] {
    return sumUsage([...this.#responses.values()].slice(this.#isFork ? 1 : 0));
  }
}

/** Sums the tokens in a child's transcript, for each model that the API reported. */
export function transcriptUsage(lines: Iterable<string>): Usage[] {
  const counter = new UsageCounter();
  for (const line of lines) counter.add(line);
  return counter.totals();
}
