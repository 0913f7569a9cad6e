import { UnusableFile } from "./files.ts";
import { BrokenSeal } from "./seal.ts";

/** Why a hook gave its unchanged answer. */
export type ErrorCode =
  | "INPUT_TIMEOUT"
  | "READ_ERROR"
  | "PAYLOAD_TOO_LARGE"
  | "INVALID_EVENT"
  | "INVALID_STATE_FILE"
  | "DEADLINE_EXCEEDED"
  | "NO_ANSWER"
  | "SANDBOX_ERROR"
  | "OUTPUT_ENCODE_ERROR"
  | "PANIC";

/** A failure whose code is known where it happens. */
export class HookError extends Error {
  override name = "HookError";
  constructor(readonly code: ErrorCode, options?: ErrorOptions) {
    super(code, options);
  }
}

/** Runs a step, and gives any failure in it a code. */
export function coded<Value>(code: ErrorCode, step: () => Value): Value {
  try {
    return step();
  } catch (cause) {
    throw new HookError(code, { cause });
  }
}

/** Picks the code to log for a failure. The message is never logged: it may quote the payload. */
export function errorCode(error: unknown): ErrorCode {
  if (error instanceof HookError) return error.code;
  if (error instanceof UnusableFile) return "INVALID_STATE_FILE";
  if (error instanceof BrokenSeal) return "SANDBOX_ERROR";
  return (error as Error | undefined)?.name === "TimeoutError" ? "DEADLINE_EXCEEDED" : "PANIC";
}
