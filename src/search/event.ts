import type { ErrorCode } from "../system/hook_error.ts";
import type { Abstention } from "./search.ts";

/** The search log's name in the state directory. */
export const SEARCH_LOG = "dci-events.jsonl";

/** One prompt in the search log. It holds no text from the prompt or the project. */
export interface SearchEvent {
  timestamp: string;
  harness: string;
  /** `observed` is a block that was made in observe mode, and not sent. */
  outcome: "injected" | "observed" | "abstained" | "error";
  /** `UNREADABLE_RULES`: a file that says what must be left out could not be understood. */
  cause?: Abstention | ErrorCode | "UNREADABLE_RULES";
  /** How many files the block lists, and its size. */
  files?: number;
  bytes?: number;
  indexed_files?: number;
  reread_files?: number;
  /** From the start of the process. */
  latency_ms: number;
}
