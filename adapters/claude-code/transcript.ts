// The one reader of Claude Code's transcript rows, for the hooks and for `replay`.
import * as z from "zod/mini";
import { requestSize, type Usage } from "../../src/harness/usage.ts";
import { tryParseJson } from "../../src/system/json.ts";
import { once } from "../../src/system/memo.ts";
import { sumRequests, usageOfResponse } from "./api_usage.ts";

const schemas = once(() => {
  const text = z.optional(
    z.pipe(z.nullable(z.string()), z.transform((value) => value || undefined)),
  );
  const count = z.nullish(z.number().check(z.nonnegative()));
  const counts = {
    input_tokens: count,
    output_tokens: count,
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
    cache_creation: z.nullish(z.object({ ephemeral_1h_input_tokens: count })),
  };
  const iterations = z.nullish(z.array(z.object({ type: text, model: text, ...counts })));
  const row = z.object({
    type: text,
    uuid: text,
    parentUuid: text,
    agentId: text,
    requestId: text,
    isSidechain: z.nullish(z.boolean()),
    timestamp: text,
    cwd: text,
    version: text,
    effort: z.catch(text, undefined),
    message: z.nullish(z.object({
      id: text,
      model: text,
      stop_reason: text,
      content: z.nullish(z.union([z.string(), z.array(z.unknown())])),
      usage: z.nullish(z.object({ ...counts, iterations })),
    })),
    // Each tool has its own result, and a failure's is a string.
    toolUseResult: z.catch(
      z.optional(z.object({ agentId: text, resolvedModel: text, status: text })),
      undefined,
    ),
    isApiErrorMessage: z.nullish(z.boolean()),
    error: z.optional(z.unknown()),
    apiErrorStatus: z.optional(z.unknown()),
    // Some versions copy each row of a running child into the parent's transcript.
    parentToolUseID: text,
    data: z.catch(
      z.optional(z.object({ type: text, agentId: text, message: z.optional(z.unknown()) })),
      undefined,
    ),
  });
  const blocks = {
    text: z.object({ text: z.string() }),
    tool_use: z.object({
      id: z.string(),
      name: z.string(),
      input: z.record(z.string(), z.unknown()),
    }),
    tool_result: z.object({
      tool_use_id: z.string(),
      is_error: z.nullish(z.boolean()),
      content: z.catch(z.union([z.string(), z.array(z.object({ text }))]), ""),
    }),
  };
  return { row, blocks };
});

type Schemas = ReturnType<typeof schemas>;

/** One row of a transcript. A response of several blocks takes a row for each. */
export type Row = z.infer<Schemas["row"]>;

/** Validates a parsed row, or gives undefined for a malformed one. */
export function asRow(json: unknown): Row | undefined {
  return schemas().row.safeParse(json).data;
}

/** Parses a row, or gives undefined for a malformed one. */
export function parseRow(line: string): Row | undefined {
  return asRow(tryParseJson(line));
}

/** Lists a row's content blocks of one type. */
export function blocksOf<Type extends keyof Schemas["blocks"]>(
  { message }: Row,
  type: Type,
): z.infer<Schemas["blocks"][Type]>[] {
  const content = Array.isArray(message?.content) ? message.content : [];
  return content.filter((block) => Object(block).type === type)
    .flatMap((block) => schemas().blocks[type].safeParse(block).data ?? []) as [];
}

/** Gives the text of a row's message. In a child's first row, that is its task. */
export function textOf(row: Row): string | undefined {
  const content = row.message?.content;
  return typeof content === "string" ? content : blocksOf(row, "text").at(-1)?.text;
}

/** One answer of the API. */
export interface Response {
  /** All of its rows share this. */
  id?: string;
  /** Its own tokens, then those of any advisor that it consulted. */
  usage: [Usage, ...Usage[]];
}

/** Gives a row's response, if it holds one that came from the API. */
export function responseIn(row: Row | undefined): Response | undefined {
  const { id, model, usage } = row?.message ?? {};
  if (row?.type !== "assistant" || !model || model === "<synthetic>") return undefined;
  return { id: id && `${id} ${row.requestId ?? ""}`, usage: usageOfResponse(model, usage ?? {}) };
}

// A response as Claude Code itself writes it: after flat fields only, and in either of two orders.
const START =
  /^\{[^{]*"message":\{(?:"model":"([\w.:@/-]+)","id":"(\w+)"|"id":"(\w+)","type":"message","role":"assistant","model":"([\w.:@/-]+)")/;
const COUNTS =
  /^"usage":\{"input_tokens":(\d+),"cache_creation_input_tokens":(\d+),"cache_read_input_tokens":(\d+),(?:"cache_creation":\{[^{}]*\},)?"output_tokens":(\d+)[,}]/;
const HOUR_WRITES = /"ephemeral_1h_input_tokens":(\d+)/;
const REQUEST_ID = /"requestId":"([^"\\]*)"/;

/** `includes` would stop at every quote. */
const ASSISTANT = /"assistant"/;
const ADVICE = /"advisor_message"/;
const USAGE = /"usage":/g;
/** What follows the counts is nearly always shorter than this. */
const TAIL_LENGTH = 1400;

/** A pattern that runs forwards is several times faster than `lastIndexOf`. */
function lastUsage(raw: string): number {
  let last = 0;
  USAGE.lastIndex = Math.max(0, raw.length - TAIL_LENGTH);
  while (USAGE.test(raw)) last = USAGE.lastIndex - '"usage":'.length;
  return last || Math.max(0, raw.lastIndexOf('"usage":'));
}

/** Reads a line's response. `raw` need only be right about ASCII, if `decode` gives the true text. */
export function parseResponse(raw: string, decode = () => raw): Response | undefined {
  // Parsing the content would be most of a history's cost. It comes before the counts.
  const start = START.exec(raw);
  if (!start && !ASSISTANT.test(raw)) return undefined;
  const end = start ? raw.slice(lastUsage(raw)) : "";
  const counts = start && end.trimEnd().endsWith("}") && !ADVICE.test(end) && COUNTS.exec(end);
  const request = counts && REQUEST_ID.exec(end);
  if (!request) return responseIn(parseRow(decode()));
  return {
    id: `${start[2] ?? start[3]} ${request[1]}`,
    usage: usageOfResponse(start[1] ?? start[4]!, {
      input_tokens: Number(counts[1]),
      cache_creation_input_tokens: Number(counts[2]),
      cache_read_input_tokens: Number(counts[3]),
      output_tokens: Number(counts[4]),
      cache_creation: { ephemeral_1h_input_tokens: Number(HOUR_WRITES.exec(end)?.[1] ?? 0) },
    }),
  };
}

/** Gives the size of the request that a response answers. */
export function requestTokens({ usage: [own] }: Response): number {
  return requestSize(own);
}

/** Counts one agent's tokens from its responses, given in order. */
export class UsageCounter {
  readonly #responses = new Map<string | number, Response>();

  /** Takes the next row's response. Of a response's rows, only the last has the final output count. */
  add(response: Response | undefined): void {
    if (!response) return;
    // Some gateways give every response one id, but no two requests of a thread are the same size.
    const key = response.id && `${response.id} ${requestTokens(response)}`;
    this.#responses.set(key ?? this.#responses.size, response);
  }

  /** The tokens for each model. A fork's transcript opens with a copy of its parent's response. */
  totals({ isFork = false } = {}): Usage[] {
    const own = [...this.#responses.values()].slice(isFork ? 1 : 0);
    // A name cut from a chunk of the file would keep the whole chunk alive.
    return structuredClone(sumRequests(own.flatMap(({ usage }) => usage)));
  }
}

/** The type of a fork's first row. */
export const FORK_ROW = "fork-context-ref";
