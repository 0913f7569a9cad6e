import { ofOneRequest, sumUsage, type Usage } from "../../src/harness/usage.ts";

type Count = number | null;

/** Token counts as Anthropic's API gives them. */
export interface ApiCounts {
  input_tokens?: Count;
  output_tokens?: Count;
  cache_read_input_tokens?: Count;
  cache_creation_input_tokens?: Count;
  cache_creation?: { ephemeral_1h_input_tokens?: Count } | null;
}

/** A response's `usage`. Its counts leave out the iterations that ran on an advisor's model. */
export interface ApiUsage extends ApiCounts {
  iterations?: (ApiCounts & { type?: string; model?: string })[] | null;
}

function usageOf(model: string, counts: ApiCounts): Usage {
  const cacheWrite = counts.cache_creation_input_tokens ?? 0;
  const cacheWriteHour = Math.min(
    cacheWrite,
    counts.cache_creation?.ephemeral_1h_input_tokens ?? 0,
  );
  const usage: Usage = {
    model,
    input: counts.input_tokens ?? 0,
    output: counts.output_tokens ?? 0,
    cacheRead: counts.cache_read_input_tokens ?? 0,
    cacheWrite,
  };
  if (cacheWriteHour > 0) usage.cacheWriteHour = cacheWriteHour;
  return usage;
}

/** Gives a response's own tokens, then those of each advisor that it consulted. */
export function usageOfResponse(model: string, usage: ApiUsage): [Usage, ...Usage[]] {
  if (!usage.iterations) return [usageOf(model, usage)];
  const advice = usage.iterations.filter(({ type }) => type === "advisor_message");
  return [usageOf(model, usage), ...advice.map((one) => usageOf(one.model ?? "unknown", one))];
}

/** Adds up the counts of single requests, model by model. */
export function sumRequests(requests: Usage[]): Usage[] {
  return sumUsage(requests.map((usage) => ofOneRequest(usage)));
}
