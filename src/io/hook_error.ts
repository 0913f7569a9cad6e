import type { ErrorCode } from "../log/event.ts";
import { BrokenSeal } from "../sandbox/seal.ts";
import { UnusableFile } from "../state/open_file.ts";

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
