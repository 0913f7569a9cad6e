import { UnusableFile } from "./files.ts";
import { BrokenSeal } from "./seal.ts";

const CAUSES = {
  INPUT_TIMEOUT: "the payload did not end within 2 seconds",
  READ_ERROR: "standard input could not be read",
  PAYLOAD_TOO_LARGE: "the payload was over 1 MiB",
  INVALID_EVENT: "the payload had a shape that this version does not know",
  INVALID_STATE_FILE: "a state file could not be used",
  DEADLINE_EXCEEDED: "the hook ran out of time",
  NO_ANSWER: "the resident process died or answered too late",
  SANDBOX_ERROR: "the sandbox did not hold",
  OUTPUT_ENCODE_ERROR: "the answer could not be written",
  PANIC: "the hook met an unexpected error, such as a full disk",
};

/** Why a hook gave its unchanged answer. */
export type ErrorCode = keyof typeof CAUSES;

/** Puts an error code in plain words, including one written by a newer version. */
export function explainError(code: string): string {
  return Object.hasOwn(CAUSES, code)
    ? CAUSES[code as ErrorCode]
    : "the hook met an error that this version does not know";
}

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
