import { quantile } from "simple-statistics";
import * as z from "zod/mini";
import { ownLog } from "../store/log/files.ts";
import { LogReader } from "../store/log/reader.ts";
import type { State } from "../store/state.ts";
import { explainError } from "../system/hook_error.ts";
import { tryParseJson } from "../system/json.ts";
import { SEARCH_LOG } from "./event.ts";

/** What code search did over a period, in the export's spelling. */
export interface SearchSummary {
  prompts: number;
  injections: number;
  /** Blocks that observe mode made and did not send. */
  observed: number;
  abstentions: Record<string, number>;
  errors: Record<string, number>;
  injected_bytes: number;
  latency_p50_ms: number;
  latency_p95_ms: number;
}

function* readEvents(state: State) {
  const schema = z.object({
    timestamp: z.string(),
    outcome: z.enum(["injected", "observed", "abstained", "error"]),
    cause: z.optional(z.string().check(z.regex(/^[A-Za-z]\w{0,39}$/))),
    bytes: z.optional(z.number()),
    latency_ms: z.number(),
  });
  yield* new LogReader(ownLog(state, SEARCH_LOG), {
    parse: (line) => schema.safeParse(tryParseJson(line)).data,
  });
}

/**
 * Sums up the search log from a time in epoch milliseconds, rotated files included. Returns undefined
 * if there was no prompt. A damaged line is skipped.
 */
export function summarizeSearch(state: State, { since = 0 } = {}): SearchSummary | undefined {
  const events = Array.from(readEvents(state)).filter(({ timestamp }) =>
    Date.parse(timestamp) >= since
  );
  if (events.length === 0) return undefined;
  const having = (wanted: string) => events.filter(({ outcome }) => outcome === wanted);
  const byCause = (outcome: string) => {
    const counts = new Map<string, number>();
    for (const { cause = "unknown" } of having(outcome)) {
      counts.set(cause, (counts.get(cause) ?? 0) + 1);
    }
    return Object.fromEntries(counts);
  };
  const latencies = events.map((event) => event.latency_ms);
  return {
    prompts: events.length,
    injections: having("injected").length,
    observed: having("observed").length,
    abstentions: byCause("abstained"),
    errors: byCause("error"),
    injected_bytes: having("injected").reduce((sum, { bytes = 0 }) => sum + bytes, 0),
    latency_p50_ms: Math.round(quantile(latencies, 0.5)),
    latency_p95_ms: Math.round(quantile(latencies, 0.95)),
  };
}

/** Puts the cause of a search's error in plain words. */
export function explainSearchError(code: string): string {
  return code === "UNREADABLE_RULES"
    ? "a file of read rules could not be read"
    : explainError(code);
}

/** Lays a summary out as rows of a label and a value, for `table`. */
export function summaryRows(summary: SearchSummary): string[][] {
  const causes = (counts: Record<string, number>, explain: (cause: string) => string = String) =>
    Object.entries(counts).map(([cause, count]) => `${count} ${explain(cause)}`).join(", ") || "0";
  return [
    ["Prompts", String(summary.prompts)],
    ["Given context", `${summary.injections} (${summary.injected_bytes} bytes)`],
    ["Only observed", String(summary.observed)],
    ["Abstained", causes(summary.abstentions, (cause) => cause.replaceAll("_", " "))],
    ["Errors", causes(summary.errors, (code) => `as ${explainSearchError(code)}`)],
    ["Latency", `p50 ${summary.latency_p50_ms} ms, p95 ${summary.latency_p95_ms} ms`],
  ];
}
