import * as z from "zod/mini";
import type { QuotaSnapshot } from "../../src/core/route/quota.ts";
import type { OpenFile } from "../../src/system/files.ts";
import { linesFromEnd } from "../../src/system/lines_from_end.ts";
import { quotaFromLine } from "./quota.ts";
import { lineReader, readTurnContext } from "./rollout_line.ts";

/** How far back the turn's settings are looked for. Past it, the effort is unknown. */
const SEARCH_BYTES = 2 * 1024 * 1024;
/** Errs toward a larger history: a rollout also holds much that is never sent. */
const CHARACTERS_PER_TOKEN = 3;
const REJECTION = /^(Unknown model|Reasoning effort) `/;

/** Where the calling thread stands. */
export interface ParentTurn {
  /** The turn's settings, if they were found. A missing effort is the model's default. */
  context?: { model: string; effort?: string | null };
  /** The size of the thread's history, which only a fork needs. */
  tokens?: number;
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
  const result = readOutput(line)?.payload;
  return result && REJECTION.test(result.output) ? [result.call_id] : [];
}

/** Takes the last response's count, and estimates whatever has been written since. */
function historyTokens(rollout: OpenFile): number {
  let characters = 0;
  let counted: number | undefined;
  for (const line of linesFromEnd(rollout, { limit: SEARCH_BYTES })) {
    counted = readRecord(line)?.payload.usage.total_tokens ??
      readCount(line)?.payload.info.last_token_usage.total_tokens;
    if (counted !== undefined) break;
    characters += line.length;
  }
  if (counted === undefined) characters = rollout.size;
  return (counted ?? 0) + Math.ceil(characters / CHARACTERS_PER_TOKEN);
}

/** Reads the calling thread's state from as little of the end of its rollout as it can. */
export function readParentTurn(rollout: OpenFile, { isFork }: { isFork: boolean }): ParentTurn {
  const turn: ParentTurn = {
    tokens: isFork ? historyTokens(rollout) : undefined,
    rejectedCalls: [],
  };
  const head = /"(turn_context"|token_count"|Unknown model|Reasoning effort)/;
  let hasSeenCount = false;
  for (const line of linesFromEnd(rollout, { limit: SEARCH_BYTES, head })) {
    turn.quota ??= quotaFromLine(line);
    hasSeenCount ||= line.includes('"token_count"');
    if (!turn.context) turn.rejectedCalls.push(...rejectedCall(line));
    turn.context ??= readTurnContext(line)?.payload;
    if (turn.context && hasSeenCount) break;
  }
  return turn;
}
