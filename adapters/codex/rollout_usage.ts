import * as z from "zod/mini";
import { ofOneRequest, sumUsage, type Usage, withoutCachedInput } from "../../src/harness/usage.ts";
import { lineReader, readTurnContext, type RolloutLine } from "./rollout_line.ts";

/** A fork's copy of its parent's history is written at once, before any response can arrive. */
const REPLAY_MS = 1000;

function countsSchema() {
  const count = z._default(z.number().check(z.nonnegative()), 0);
  return z.object({
    input_tokens: count,
    cached_input_tokens: count,
    cache_write_input_tokens: count,
    output_tokens: count,
  });
}

type Counts = z.infer<ReturnType<typeof countsSchema>>;

const readMeta = lineReader("session_meta", () =>
  z.object({
    id: z.nullish(z.string()),
    forked_from_id: z.nullish(z.string()),
    source: z.optional(z.unknown()),
    subagent_history_start_ordinal: z.nullish(z.number()),
  }));

const readRecord = lineReader("token_usage_record", () =>
  z.object({
    thread_id: z.nullish(z.string()),
    response_id: z.nullish(z.string()),
    model: z.nullish(z.string()),
    usage: countsSchema(),
  }));

const readTotals = lineReader("token_count", () =>
  z.object({
    info: z.object({
      total_token_usage: countsSchema(),
      last_token_usage: z.nullish(countsSchema()),
    }),
  }));

function usageOf(counts: Counts, model = "unknown"): Usage {
  return ofOneRequest(withoutCachedInput({
    model,
    input: counts.input_tokens,
    output: counts.output_tokens,
    cacheRead: counts.cached_input_tokens,
    cacheWrite: counts.cache_write_input_tokens,
  }));
}

function growth(total: Counts, before: Counts | undefined): Counts {
  const grown = Object.entries(total)
    .map(([name, count]) => [name, Math.max(0, count - (before?.[name as keyof Counts] ?? 0))]);
  return Object.fromEntries(grown);
}

/** One response of a thread. */
interface OwnResponse {
  usage: Usage;
  id?: string | null;
  timestamp?: string | null;
}

/** Adds up one thread's own tokens from its rollout's lines, given in order. */
export class RolloutUsage {
  /** The model of the thread's latest turn. */
  model?: string;
  #meta?: ReturnType<typeof readMeta>;
  #responses = new Set<string>();
  #recorded: OwnResponse[] = [];
  #derived: OwnResponse[] = [];
  #total?: Counts;

  /** The running totals for each model, without the history that a fork copied. */
  get usage(): Usage[] {
    return sumUsage(this.responses.map(({ usage }) => usage));
  }

  /** The thread's own responses, in order. */
  get responses(): OwnResponse[] {
    return this.#recorded.length > 0 ? this.#recorded : this.#derived;
  }

  /** Tells whether a line is a fork's copy of one of its parent's. */
  isInherited({ ordinal }: RolloutLine<unknown>): boolean {
    return (ordinal ?? Infinity) < (this.#meta?.payload.subagent_history_start_ordinal ?? 0);
  }

  /** Takes in the next line. One that is torn or of another kind is skipped. */
  add(line: string): void {
    this.#meta ??= readMeta(line);
    const turn = readTurnContext(line);
    if (turn && !this.isInherited(turn)) this.model = turn.payload.model;
    this.#addRecord(line);
    if (this.#recorded.length === 0) this.#addTotals(line);
  }

  #addRecord(line: string): void {
    const record = readRecord(line);
    if (!record || this.isInherited(record)) return;
    const { thread_id: thread, response_id: response, model, usage } = record.payload;
    const ownThread = this.#meta?.payload.id;
    if (thread && ownThread && thread !== ownThread) return;
    if (response && this.#responses.has(response)) return;
    if (response) this.#responses.add(response);
    this.#recorded.push({
      usage: usageOf(usage, model ?? this.model),
      id: response,
      timestamp: record.timestamp,
    });
  }

  /** Older versions write only running totals, which in a fork go on from the parent's. */
  #addTotals(line: string): void {
    const totals = readTotals(line);
    if (!totals) return;
    const { total_token_usage: total, last_token_usage: last } = totals.payload.info;
    const before = this.#total;
    this.#total = total;
    if (this.#isReplayed(totals) || total.input_tokens === before?.input_tokens) return;
    const hasRestarted = total.input_tokens < (before?.input_tokens ?? 0);
    const isForksFirst = this.#derived.length === 0 && this.#mayBeFork;
    const used = (isForksFirst && last) || growth(total, hasRestarted ? undefined : before);
    this.#derived.push({ usage: usageOf(used, this.model), timestamp: totals.timestamp });
  }

  /** Some versions copy the parent's history into a child without calling it a fork. */
  get #mayBeFork(): boolean {
    const { forked_from_id, source } = this.#meta?.payload ?? {};
    return Boolean(forked_from_id || Object(source).subagent?.thread_spawn);
  }

  #isReplayed(line: RolloutLine<unknown>): boolean {
    const { timestamp = "", payload } = this.#meta ?? {};
    if (payload?.subagent_history_start_ordinal) return this.isInherited(line);
    const age = Date.parse(line.timestamp ?? "") - Date.parse(timestamp);
    return this.#mayBeFork && age < REPLAY_MS;
  }
}

/** Adds up one thread's own tokens, for each model, from all the lines of its rollout. */
export function rolloutUsage(lines: Iterable<string>): Usage[] {
  const reader = new RolloutUsage();
  for (const line of lines) reader.add(line);
  return reader.usage;
}
