import { isHarnessName } from "../../core/catalog/catalog.ts";
import { GUARDRAILS, type HoldCode } from "../../core/route/guardrails.ts";
import type { ErrorCode } from "../../system/hook_error.ts";
import { modelListFix } from "../shared/model_lists.ts";

/** Says what would let spawns that were held for some reason move. Some holds are simply right. */
export function holdFix(code: string, harness: string): string | undefined {
  if (code === "HELD_UNKNOWN_SESSION" && isHarnessName(harness)) return modelListFix(harness);
  return Object.hasOwn(GUARDRAILS, code) ? GUARDRAILS[code as HoldCode].fix : undefined;
}

const REPORT = "Upgrade Downshift; if it goes on, report it with `downshift doctor --json`.";
const RUN_SETUP = "Run `downshift setup`, and check that nothing else wraps the hook's command.";

const ERRORS: Record<ErrorCode, { cause: string; fix: string }> = {
  INPUT_TIMEOUT: { cause: "the payload did not end within 2 seconds", fix: RUN_SETUP },
  READ_ERROR: { cause: "standard input could not be read", fix: RUN_SETUP },
  PAYLOAD_TOO_LARGE: { cause: "the payload was over 1 MiB", fix: "Delegate shorter tasks." },
  INVALID_EVENT: { cause: "the payload had a shape that this version does not know", fix: REPORT },
  INVALID_STATE_FILE: {
    cause: "a state file could not be used",
    fix: "Mend any state file named above. If none is, it has been mended since.",
  },
  DEADLINE_EXCEEDED: {
    cause: "the hook ran out of time",
    fix: "Keep the state directory on a local disk, and let no other program hold the log's lock.",
  },
  NO_ANSWER: {
    cause: "the resident process died or answered too late",
    fix: "Nothing, if the machine was overloaded. If it goes on, run `downshift setup`.",
  },
  SANDBOX_ERROR: {
    cause: "the sandbox did not hold",
    fix: "Have the hook run the released executable or its launcher: run `downshift setup`.",
  },
  OUTPUT_ENCODE_ERROR: { cause: "the answer could not be written", fix: REPORT },
  PANIC: { cause: "the hook met an unexpected error, such as a full disk", fix: REPORT },
};

/** Explains why a hook gave its unchanged answer, including for a code of a newer version. */
export function explainError(code: string): { cause: string; fix: string } {
  return Object.hasOwn(ERRORS, code)
    ? ERRORS[code as ErrorCode]
    : { cause: "this version does not know the code", fix: REPORT };
}
