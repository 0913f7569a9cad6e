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

const ERROR_FIXES: Record<ErrorCode, string> = {
  INPUT_TIMEOUT: RUN_SETUP,
  READ_ERROR: RUN_SETUP,
  PAYLOAD_TOO_LARGE: "Delegate shorter tasks.",
  INVALID_EVENT: REPORT,
  INVALID_STATE_FILE: "Mend any state file named above. If none is, it has been mended since.",
  DEADLINE_EXCEEDED:
    "Keep the state directory on a local disk, and let no other program hold the log's lock.",
  NO_ANSWER: "Nothing, if the machine was overloaded. If it goes on, run `downshift setup`.",
  SANDBOX_ERROR:
    "Have the hook run the released executable or its launcher: run `downshift setup`.",
  OUTPUT_ENCODE_ERROR: REPORT,
  PANIC: REPORT,
};

/** Says what to do about a hook's error, including one of a newer version. */
export function errorFix(code: string): string {
  return Object.hasOwn(ERROR_FIXES, code) ? ERROR_FIXES[code as ErrorCode] : REPORT;
}
