import * as z from "zod/mini";
import type { QuotaSnapshot } from "../../src/route/quota.ts";
import { quotaFromLine } from "./quota.ts";
import { lineReader, readTurnContext } from "./rollout_line.ts";

/** Errs toward a larger history: a rollout also holds much that is never sent. */
const CHARACTERS_PER_TOKEN = 3;
const REJECTION = /^(Unknown model|Reasoning effort) `/;

/** Where the calling thread stands. */
export interface ParentTurn {
  /** The turn's settings, if they were found. A missing effort is the model's default. */
  context?: { model: string; effort?: string | null };
  /** The size of the thread's history. */
  tokens: number;
  quota?: QuotaSnapshot;
  /** This turn's spawn calls that Codex turned down for their model or effort. */
  rejectedCalls: string[];
}

const sizeSchema = () => z.object({ total_tokens: z.number() });
const readRecord = lineReader("token_usage_record", () => z.object({ usage: sizeSchema() }));
const readCount = lineReader(
  "token_count",
  () => z.object({ info: z.object({ last_token_usage: sizeSchema() }) }),
);
const readOutput = lineReader(
  "function_call_output",
  () => z.object({ call_id: z.string(), output: z.string() }),
);

function rejectedCall(line: string): string[] {
  const mayBeOne = line.length < 4096 && /Unknown model|Reasoning effort/.test(line);
  const result = mayBeOne ? readOutput(line)?.payload : undefined;
  return result && REJECTION.test(result.output) ? [result.call_id] : [];
}

/** Reads the calling thread's state from its rollout's lines, newest first, and as few as it can. */
export function readParentTurn(newestFirst: Iterable<string>): ParentTurn {
  const turn: ParentTurn = { tokens: 0, rejectedCalls: [] };
  let counted: number | undefined;
  let hasSeenCount = false;
  for (const line of newestFirst) {
    counted ??= readRecord(line)?.payload.usage.total_tokens ??
      readCount(line)?.payload.info.last_token_usage.total_tokens;
    if (counted === undefined) turn.tokens += line.length / CHARACTERS_PER_TOKEN;
    turn.quota ??= quotaFromLine(line);
    hasSeenCount ||= line.slice(0, 200).includes('"token_count"');
    if (!turn.context) turn.rejectedCalls.push(...rejectedCall(line));
    turn.context ??= readTurnContext(line)?.payload;
    if (turn.context && hasSeenCount && counted !== undefined) break;
  }
  return { ...turn, tokens: Math.ceil(turn.tokens + (counted ?? 0)) };
}
